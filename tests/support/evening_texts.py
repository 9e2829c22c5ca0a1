"""A party and three encounters, as a module would print them."""

PARTY = """Mara Quill (Human female, Military PSA)
STR/STA 55/60  DEX/RS 65/60  INT/LOG 45/45  PER/LDR 50/55
Skills: Beam Weapons 3, Melee Weapons 1, Thrown Weapons 1
Equipment: laser rifle, 3 powerclips, skeinsuit, 2 doze grenades

Oolo (Dralasite, Biosocial PSA)
STR/STA 60/65  DEX/RS 45/45  INT/LOG 55/60  PER/LDR 45/45
Skills: Medical 3, Projectile Weapons 1
Equipment: auto pistol, 3 bulletclips, medkit, albedo suit

Tk'rik (Vrusk, Technological PSA)
STR/STA 40/45  DEX/RS 65/65  INT/LOG 50/60  PER/LDR 40/40
Skills: Technician 3, Gyrojet Weapons 2
Equipment: gyrojet rifle, 2 jetclips, techkit, skeinsuit

Explorer. Driver: Tk'rik. Passengers: Mara Quill and Oolo
"""
DECK = """AREA 4. THE CARGO HOLD

The hatch grinds open on a dim hold stacked with crates.
Something clicks in the dark.

Three pirates (RW 45, M 35, PS 2, IM 4, RS 40, STA 30) crouch behind the crates.
Each has an auto pistol and 20 credits.

Bosun Harrak (Yazirian male): STR/STA 45/40, DEX/RS 55/50, IM 5, PS 3. Beam Weapons 1.
He carries a laser pistol, 2 powerclips and a sonic knife, and will surrender if his men fall.
"""
CHASE = """ENCOUNTER 2: THE GETAWAY

Silk Denner (Human male): STR/STA 40/35, DEX/RS 55/55, Technician 1. He has a needler pistol.

Two thugs (RW 40, M 40, PS 3, IM 4, RS 40, STA 35) ride with him, armed with auto pistols.

Hover car. Driver: Silk Denner. Passengers: the thugs. Speed 40
"""
CANYON = """ENCOUNTER 3: DRY GULCH

Captain Voss (Human female): STR/STA 45/45, DEX/RS 55/50, Technician 2.
Skills: Projectile Weapons 1
Equipment: auto pistol

Jetcopter, with a forward machine gun. Pilot: Captain Voss. Altitude 30

GULCH STALKER
TYPE: Large Carnivore
NUMBER: 1
MOVE: Fast
IM/RS: 6/55
STAMINA: 80
ATTACK: 55
DAMAGE: 3d10 bite
SPECIAL ATTACK: Poison S3/T3
SPECIAL DEFENSE: Immune to needlers
"""
