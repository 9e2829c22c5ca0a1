"""Random ground of every kind of obstacle."""

from sfcore.model.obstacles import Obstacle


def town(random, blocks=3):
    """Blocks 20 m apart, each a building with a door, a bent wall, a low wall or brush."""
    found = []
    for x in range(0, 20 * blocks, 20):
        for y in range(0, 20 * blocks, 20):
            w, h, name = random.randint(6, 15), random.randint(6, 15), f"Place{x}x{y}x"
            corners = tuple(
                (float(a), float(b)) for a, b in ((x, y), (x + w, y), (x + w, y + h), (x, y + h))
            )
            kind = random.choice(["building", "building", "building", "wall", "low-wall", "brush"])
            height = random.choice([None, None, 4.0, 25.0])
            found.append(Obstacle(f"o{x}-{y}", kind, corners, height, name=name))
            if kind == "building":
                gap = (x + 2.0, float(y)), (x + 4.0, float(y))
                way = random.choice(["door", "window"])
                found.append(Obstacle(f"d{x}-{y}", way, gap, open=random.random() < 0.5))
    return {each.id: each for each in found}
