"""The outline of each kind of token, and the lines drawn on it, as SVG paths.

Each faces north, in a box of 44 about its middle. A vehicle is 40 from nose to tail, and leaves
its middle clear for its initials.
"""

SHAPES = {
    "person": ("M0-20 7-11a13 13 0 1 1-14 0z", ""),
    "squad": ("M-14-13h28v26h-28z", ""),
    "wall": ("M-17-8h34v16h-34z", ""),
    "cycle": (
        "M-2-20h4l1 6h7v2H3l4 6v11l-4 6-1 9h-4l-1-9-4-6V-6l4-6h-7v-2h7z",
        "",
    ),
    "car": (
        "M-5-20H5q4 0 4 5h2v7H9V8h2v7H9q0 5-4 5H-5q-4 0-4-5h-2V8h2V-8h-2v-7h2q0-5 4-5z",
        "M-6-10q6-4 12 0l-1 3H-5zM-5 9H5l1 3q-6 2-12 0z",
    ),
    "transport": (
        "M-5-20H5q3 0 3 3v6H3v2h6.5V20h-19V-9H-3v-2h-5v-6q0-3 3-3z",
        "M-5-17H5v2H-5zM-6 10H6v1H-6zM-6 15H6v1H-6z",
    ),
    "skimmer": (
        "M0-20C7-20 10-10 10 2l2 18-7-4H-5l-7 4 2-18C-10-10-7-20 0-20z",
        "M-6-7q1-7 6-7t6 7q-6-2-12 0zM-6 10h4v3h-4zM2 10h4v3H2z",
    ),
    "explorer": (
        "M-5-20H5l4 5h4v8h-3v3h3v8h-3v4h3v8H9v4H-9v-4h-4V8h3V4h-3v-8h3v-3h-3v-8h4z",
        "M-4-16h8l2 5H-6zM-5 10H5v6H-5z",
    ),
    "copter": (
        "M0-14C7-14 9-6 9 0s-4 9-7 10l-.5 7H7v3H-7v-3h5.5L-2 10C-5 9-9 6-9 0s2-14 9-14z",
        "M-5-8q5-6 10 0zM-7-7-15-15M7-7l8-8M7 7l8 8M-7 7l-8 8",
    ),
    "aircar": (
        "M0-20C4-18 6-12 7-6L19 6v6L7 9l3 11-10-3-10 3 3-11-12 3V6L-7-6C-6-12-4-18 0-20z",
        "M-3-8q3-10 6 0z",
    ),
    "glider": ("M0-15 20 4v5L8 7 0 13-8 7-20 9V4z", ""),
}
WRECK = "M-9-14l6 4 3-5 3 6 6-2M-9 12l5-4 4 6 3-5 6 4"
FLAMES = (
    "M11-25c1 5 9 8 9 15a8.5 8.5 0 0 1-17 0c0-3 1-5 3-7 0 2 1 3 2 3-1-4 0-8 3-11z"
    "M11.5-13c1 2 3.5 3 3.5 5.5a3.5 3.5 0 0 1-7 0c0-2.5 2.5-3.5 3.5-5.5z"
)
