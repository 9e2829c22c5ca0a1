"""The two fights whose turns are counted in taps. All are sturdy enough to last."""


def _fighter(name, side, weapon, more=""):
    return f"""
[characters.{name.lower().replace(" ", "-")}]
name = "{name}"
side = "{side}"
sta = 400
dex = 70
skills = {{ beam = 3, projectile = 3 }}
weapons = ["{weapon}"]
ammo = {{ {weapon} = {{ loaded = 200 }} }}
{more}"""


PLAYERS = ("Ann", "Bo", "Cy", "Di")


def _pirates(number):
    names = (f"Pirate {each + 1}" for each in range(number))
    return "".join(_fighter(name, "Pirates", "auto-pistol", 'group = "Pirates"') for name in names)


def shoot_out(*, real_dice, pirates=4):
    """Four characters against the pirates, with no map, no range and no cover yet."""
    head = f'title = "Shoot-out"\nplayers = "Party"\nreal_dice = {["Party"] if real_dice else []}\n'
    party = "".join(_fighter(name, "Party", "laser-pistol") for name in PLAYERS)
    return head + party + _pirates(pirates)


def chase():
    """The four in an Explorer, with three cycles 100 m behind."""
    aboard = 'aboard = "explorer"'
    party = "".join(_fighter(each, "Party", "laser-pistol", aboard) for each in PLAYERS)
    rig = '\n[vehicles.explorer]\ntype = "explorer"\nspeed = 60\ndriver = "ann"\nopen = true\n'
    cycles = "".join(
        f"""
[vehicles.cycle-{number}]
type = "hover-cycle"
speed = 80
driver = "pirate-{number}"

[[steps]]
action = "range"
by = "cycle-{number}"
target = "explorer"
meters = 100
chases = true
"""
        for number in (1, 2, 3)
    )
    return 'title = "Chase"\nplayers = "Party"\n' + party + _pirates(3) + rig + cycles
