/* The keys of each type of entity. A row fills the field of EntityDef that it names, and gives the key its
 * reading, default, errors, schema and reference. A type in ENTITY_TYPES that has no entry here fails to
 * compile. */
#include "compiler/format/keys.h"

#define MOST_DEGREES 36000
#define MOST_SECONDS 86400
#define LEAST_SIZE 0.1f

/* Keys for a type that ENTITY_TYPES does not list fail to compile. */
#define LISTED(NAME, name, ...) name##_is_listed = true,
enum { ENTITY_TYPES(LISTED) };

#define ENTITY_KEYS(type, text, ...)                                                                         \
    _Static_assert(type##_is_listed, "the type needs a row in ENTITY_TYPES");                                \
    static const ObjectType type##_keys = {                                                                  \
        .name = #type, .description = (text), .is_entity = true, __VA_ARGS__}

#define FIELD(field, value_kind, text) KEY(EntityDef, field, #field, value_kind, text)

#define BOX BOX_KEYS(EntityDef, REQUIRED)
#define AT(text) FIELD(at, POINT, text)
#define FACING(text) FIELD(facing, DIRECTION, text)
#define WHEN(text) FIELD(when, CONDITIONS, text)
#define SECONDS(text) FIELD(seconds, NUMBER, text), RANGE(0, MOST_SECONDS)

/* clang-format off */
#define YAW {FIELD(yaw, BEARING, "A compass bearing."), RANGE(-MOST_DEGREES, MOST_DEGREES), DEFAULT(0)}
#define ACCEPTS {FIELD(accepts, MOVERS, "What it notices; by default every player and body.")}
#define TOP {FIELD(up, DIRECTION, "Where its top points; by default uphill, or north if it lies level.")}
#define ON_WALL {AT("Its centre, on a wall."), REQUIRED}, {FACING("The way that the wall looks."), REQUIRED}, TOP
#define ON {FIELD(on, REFERENCE, "A platform or flap that it rides on. It lies on a face of that, as written.")}
#define KEEPS_PORTALS {FIELD(keeps_portals, BOOLEAN, "It takes portals while it moves, and they ride on it. " \
                                                     "It is then white by default."), DEFAULT(false)}
#define RECEIVER {AT("Its centre."), REQUIRED}, {FACING("The way that it looks."), REQUIRED}
#define FLAT RECEIVER, TOP
#define EMITTER FLAT, {WHEN("It works only while this holds.")}
#define SIZE(text) KEY(EntityDef, width, "size", SIZE, text), RANGE(LEAST_SIZE, LIMIT_COORDINATE)
#define TARGET(text) {FIELD(target, POINT, text), REQUIRED}
#define MOUNT {FIELD(mount, DIRECTION, "Away from the surface that it is fixed to."), DEFAULT(0, 1, 0)}
#define GEL {FIELD(gel, WORD, "Which gel."), WORDS("water", "bounce", "speed", "white", "sticky"), REQUIRED}
#define OPTIONAL_KEY(text) {KEY(EntityDef, is_optional, "optional", BOOLEAN, text), DEFAULT(false)}
#define DECOR OPTIONAL_KEY("The N64 leaves it out.")
#define LAMP OPTIONAL_KEY("The N64 leaves it out, but keeps its light.")
#define TAKES_GEL {FIELD(takes_gel, BOOLEAN, "Whether gel coats it, a whole side at a time."), DEFAULT(false)}
#define RESET(text) {FIELD(reset, CONDITIONS, text)}
#define GAUGE {AT("The centre of a gauge that shows its state, on a wall; by default it has none.")}, \
              {FACING("The way that the gauge looks; by default out of its wall.")}
#define BODY {AT("Its centre. Needed unless a dropper drops it.")}, YAW, \
             {FIELD(velocity, VECTOR, "At the start, in metres a second."), DEFAULT(0, 0, 0)}

ENTITY_KEYS(player, "Where a player starts. The first has the id `player`, a second `player2`.",
    KEYS({AT("The feet."), REQUIRED}, YAW,
         {FIELD(pitch, NUMBER, "Degrees above the horizon."), RANGE(-90, 90), DEFAULT(0)},
         {FIELD(gun, WORD, "The portals it fires."), WORDS("none", "blue", "orange", "both"), DEFAULT(GUN_BOTH)}));

ENTITY_KEYS(exit, "The level is won once every player's centre is inside.",
    KEYS(BOX, {WHEN("It works only while this holds.")}));

ENTITY_KEYS(portal, "Puts a portal on a white wall, where it stays until it is moved.",
    KEYS({KEY(EntityDef, portal_color, "color", WORD, "Which portal."), WORDS("blue", "orange"), REQUIRED},
         ON_WALL, ON,
         {WHEN("It is placed each time this turns on; by default it is open from the start.")},
         {FIELD(player, ORDINAL, "Whose portal."), RANGE(1, MAX_PLAYERS), DEFAULT(1)}));

ENTITY_KEYS(doorway, "A rimless rectangular portal on an opaque wall. It needs an `id`.",
    KEYS({FIELD(to, REFERENCE, "A doorway of equal size that names this one."), REQUIRED},
         ON_WALL, ON,
         {SIZE("Of the opening."), REQUIRED},
         {WHEN("Both ends are shut while this does not hold.")}));

ENTITY_KEYS(cube, "A body 0.8 m across that can be carried, stacked and stood on.",
    KEYS(BODY));

ENTITY_KEYS(ball, "A body 0.8 m across that rolls.",
    KEYS(BODY));

ENTITY_KEYS(prop, "Solid scenery that never moves and takes no portals.",
    KEYS({FIELD(model, MODEL, "Which one."), REQUIRED}, {AT("The middle of its foot."), REQUIRED}, YAW,
         {FIELD(scale, SCALE, "Multiplies its size, solid part and all, along its own axes."),
          RANGE(PROP_LEAST_SCALE, PROP_MOST_SCALE), DEFAULT(1, 1, 1)},
         OPTIONAL_KEY("The N64 draws it only within 6 m, and with no shadow. It stays solid.")));

ENTITY_KEYS(dropper, "Drops a body, and drops it again whenever it is lost.",
    KEYS({AT("Where the body's centre appears."), REQUIRED},
         {FIELD(drops, REFERENCE, "A cube, ball, prism or turret."), REQUIRED},
         {WHEN("It drops each time this turns on; by default at the start.")},
         {FIELD(replaces, BOOLEAN, "If false, a lost body stays lost until `when` next turns on."), DEFAULT(true)}));

ENTITY_KEYS(floor_button, "A button 1.5 m across and 0.15 m high.",
    KEYS({AT("The middle of its foot."), REQUIRED}, MOUNT, ACCEPTS),
    .signal = "while something presses it");

ENTITY_KEYS(switch, "A knob on a pedestal, for a player to use.",
    KEYS({AT("The foot of the pedestal."), REQUIRED}, MOUNT,
         {FACING("The way that its front looks."), DEFAULT(0, 0, 1)},
         {SECONDS("How long it stays on; by default one tick.")}),
    .signal = "for `seconds` after it is used");

ENTITY_KEYS(trigger, "An invisible box that notices what enters it.",
    KEYS(BOX, ACCEPTS),
    .signal = "while a player or body is inside");

ENTITY_KEYS(any, "Joins signals with an or.",
    KEYS({WHEN("The signals to join."), REQUIRED}, GAUGE),
    .signal = "while at least one term of `when` holds");

ENTITY_KEYS(all, "Joins signals with an and, under one name.",
    KEYS({WHEN("The signals to join."), REQUIRED}, GAUGE),
    .signal = "while every term of `when` holds");

ENTITY_KEYS(xor, "Joins signals so that a change in any of them changes the result.",
    KEYS({WHEN("The signals to join."), REQUIRED}, GAUGE),
    .signal = "while an odd number of the terms of `when` hold");

ENTITY_KEYS(latch, "Remembers a signal.",
    KEYS({WHEN("Turns it on."), REQUIRED}, RESET("Turns it off."), GAUGE),
    .signal = "from `when` until `reset`");

ENTITY_KEYS(toggle, "Flips between off and on.",
    KEYS({WHEN("It flips each time this turns on."), REQUIRED}, RESET("Holds it off."), GAUGE),
    .signal = "after an odd number of flips");

ENTITY_KEYS(counter, "Counts the times that a signal turns on.",
    KEYS({WHEN("What it counts."), REQUIRED},
         {FIELD(count, COUNT, "How many it waits for."), RANGE(1, COUNTER_MAX_COUNT), REQUIRED},
         RESET("Holds it at zero."), GAUGE),
    .signal = "from the `count`th time until `reset`");

ENTITY_KEYS(timer, "Lengthens a signal.",
    KEYS({WHEN("Starts it."), REQUIRED}, {SECONDS("How long it stays on."), REQUIRED}, GAUGE),
    .signal = "for `seconds` after `when`");

ENTITY_KEYS(delay, "Repeats a signal later, with every change that it made.",
    KEYS({WHEN("What it follows."), REQUIRED},
         {FIELD(seconds, NUMBER, "How late it is."), RANGE(0, DELAY_MAX_SECONDS), REQUIRED}, GAUGE),
    .signal = "if `when` held `seconds` ago");

ENTITY_KEYS(door, "Sliding leaves that fill an opening.",
    KEYS({AT("The middle of its threshold."), REQUIRED},
         {FACING("The way through it, which must be level."), REQUIRED},
         {SIZE("Of the opening."), DEFAULT(2 * DOOR_HALF_WIDTH, DOOR_HEIGHT)},
         {WHEN("It is open while this holds.")}),
    .signal = "while it is open");

ENTITY_KEYS(platform, "A block that moves along a path and carries what stands on it.",
    KEYS(BOX,
         {FIELD(surface, WORD, "What it is made of."), .words = surface_words, DEFAULT(SURFACE_DARK)}, TAKES_GEL,
         {FIELD(path, PATH, "The places that it visits, as offsets from where it starts. "
                            "Needed unless it is a float.")},
         {FIELD(speed, NUMBER, "Metres a second."), RANGE(0, SPEED_LIMIT), DEFAULT(2)},
         {WHEN("What drives it.")}, KEEPS_PORTALS,
         {FIELD(mode, WORD, "`shuttle` goes to and fro while on; `hold` goes to the end while on, and "
                            "back while off; `float` rides the water of the basin that it is in."),
          WORDS("shuttle", "hold", "float"), DEFAULT(PLATFORM_SHUTTLE)},
         {FIELD(pause, NUMBER, "Seconds that it waits on reaching either end."), RANGE(0, MOST_SECONDS), DEFAULT(0)},
         {FIELD(shaft, DIRECTION, "Makes it a piston, on a solid shaft that runs this way to the first surface.")}),
    .signal = "while it is at the far end of its path");

ENTITY_KEYS(stairs, "Steps that rise out of a floor, each by 0.4 m at most. Its box is the raised flight.",
    KEYS(BOX, {FACING("The way that it climbs: north, south, east or west."), REQUIRED},
         {WHEN("It is raised while this holds.")}),
    .signal = "while it is fully raised");

ENTITY_KEYS(laser_field, "A field that kills players, and lets bodies, shots and beams through.",
    KEYS(BOX, {WHEN("It works only while this holds.")}));

ENTITY_KEYS(fizzler, "A field that stops shots, dissolves bodies, and clears the portals "
                     "that a player who crosses it has fired.",
    KEYS(BOX, {WHEN("It works only while this holds.")}));

ENTITY_KEYS(water, "Deep water, in which players drown and bodies are lost.",
    KEYS(BOX, {WHEN("It is there only while this holds.")}));

#define DEPTH(field, text) FIELD(field, NUMBER, text), RANGE(0, 2 * LIMIT_COORDINATE)
ENTITY_KEYS(basin, "A box whose air holds clear water, which flows through portals and doorways. "
                   "Depths are measured from the box's floor.",
    KEYS(BOX,
         {DEPTH(depth, "Of the water at the start."), DEFAULT(0)},
         {DEPTH(mark, "The depth at which its signal turns on."), DEFAULT(0)},
         {DEPTH(tide, "The depth that its sluice makes for, at 1 m/s. Without this it has no sluice.")},
         {WHEN("The sluice is open while this holds.")},
         {KEY(EntityDef, has_spring, "spring", BOOLEAN, "It refills to `depth` while nothing flows out."),
          DEFAULT(false)},
         {KEY(EntityDef, is_sea, "sea", BOOLEAN, "Flow never changes its depth."), DEFAULT(false)}),
    .signal = "while the water is `mark` deep or more");

ENTITY_KEYS(light, "A lamp. Its light also shines through portals and doorways.",
    KEYS({AT("Its centre."), REQUIRED},
         {FIELD(color, COLOR, "Of its light."), DEFAULT(1, 0.8f, 0.5f)},
         {FIELD(radius, NUMBER, "How far it reaches."), RANGE(LEAST_SIZE, LIMIT_COORDINATE), DEFAULT(7)},
         {WHEN("It is dark while this does not hold.")}, LAMP));

ENTITY_KEYS(gloom, "A box that daylight does not seep into, so that only lamps and the sun itself light it.",
    KEYS(BOX, {FIELD(darkness, NUMBER, "How much of the ambient light is gone."), RANGE(0, 1), DEFAULT(0.9f)}));

ENTITY_KEYS(prism, "A cube that sends any laser that strikes it out along its yaw.",
    KEYS(BODY));

ENTITY_KEYS(turret, "A sentry that warns, then shoots at a player in sight. It can be carried, "
                    "toppled, blocked and burnt.",
    KEYS({AT("The middle of its foot. Needed unless a dropper drops it.")}, YAW));

ENTITY_KEYS(flap, "A hinged panel that tilts or flips. A white one takes portals while at rest.",
    KEYS(BOX,
         {FIELD(surface, WORD, "What it is made of."), .words = surface_words, DEFAULT(SURFACE_WHITE)}, TAKES_GEL,
         {FIELD(back, WORD, "Its other side, if one is `white` and one `dark`."), .words = surface_words},
         {FACING("With `back`, the way that its front looks; by default the side with room before it.")},
         {FIELD(hinge, LINE, "On the line that it turns about."), REQUIRED},
         {FIELD(angle, NUMBER, "How far it turns: anticlockwise, seen from the hinge's second point."),
          RANGE(-360, 360), REQUIRED},
         {FIELD(speed, NUMBER, "Of its outer edge. By default 3 m/s, and half a second at the least."),
          RANGE(0.05f, 20)},
         {WHEN("It is turned while this holds.")}, KEEPS_PORTALS));

ENTITY_KEYS(laser, "A beam that lights catchers and relays, burns turrets and pushes players aside.",
    KEYS(EMITTER));

ENTITY_KEYS(bridge, "A strip of light 1.4 m wide, to walk on or shelter behind. `up` is square to it.",
    KEYS(EMITTER));

ENTITY_KEYS(tractor, "A beam that carries players, bodies and gel at 6 m/s.",
    KEYS(EMITTER, {FIELD(reverse_when, CONDITIONS, "It pulls while this holds.")},
         {FIELD(radius, NUMBER, "Of the beam."), RANGE(0.5f, TRACTOR_MAX_RADIUS), DEFAULT(TRACTOR_RADIUS)}));

ENTITY_KEYS(pellet_gun, "Fires a deadly pellet that bounces about, and another when that one expires.",
    KEYS(EMITTER, {FIELD(lifetime, NUMBER, "Seconds that a pellet lasts."), RANGE(LEAST_SIZE, MOST_SECONDS),
                   DEFAULT(PELLET_SECONDS)}));

ENTITY_KEYS(catcher, "A dish 1 m across that ends a laser.",
    KEYS(RECEIVER), .signal = "while a laser lights it");

ENTITY_KEYS(relay, "A ring that a laser passes through.",
    KEYS({AT("Its centre."), REQUIRED}, {FACING("Away from what it is fixed to."), DEFAULT(0, 1, 0)}),
    .signal = "while a laser lights it");

ENTITY_KEYS(pellet_socket, "A cup 1 m across that keeps the first pellet to reach it.",
    KEYS(RECEIVER, RESET("Empties it, so that the pellet's gun fires again.")), .signal = "while it is filled");

ENTITY_KEYS(launcher, "A plate 1.5 m across that throws players and bodies on to its target.",
    KEYS({AT("The middle of the plate."), REQUIRED}, MOUNT,
         TARGET("Where the flight ends, on a floor, wall or ceiling."),
         {FIELD(apex, NUMBER, "The top of the arc, above the higher end."), RANGE(LEAST_SIZE, 50), DEFAULT(3)},
         {FIELD(steers, BOOLEAN, "Whether a thrown player may steer."), DEFAULT(false)},
         {WHEN("It works only while this holds.")}));

ENTITY_KEYS(fling_helper, "An invisible box that bends a fast flight on to its target. "
                          "Where several overlap, the highest `min_speed` that is met applies.",
    KEYS(BOX, TARGET("A point on the floor where the flight ends."),
         {FIELD(min_speed, NUMBER, "Slower flights are left alone."), RANGE(0, SPEED_LIMIT), DEFAULT(0)}));

ENTITY_KEYS(placement_helper, "Snaps a near shot into place. Firing there again within "
                              "three seconds opts out.",
    KEYS(ON_WALL,
         {FIELD(radius, NUMBER, "How near a shot must land."), RANGE(LEAST_SIZE, LIMIT_COORDINATE), DEFAULT(1)}));

ENTITY_KEYS(gel_pipe, "Pours blobs of gel, which paint where they land.",
    KEYS({AT("Its mouth."), REQUIRED}, {FACING("The way that it pours."), DEFAULT(0, -1, 0)},
         {FIELD(speed, NUMBER, "Of the blobs as they leave."), RANGE(0, SPEED_LIMIT), DEFAULT(2)}, GEL,
         {FIELD(rate, NUMBER, "Blobs a second."), RANGE(0.1f, BLOBS_PER_SECOND), DEFAULT(BLOBS_PER_SECOND)},
         {WHEN("It pours while this holds.")}));

ENTITY_KEYS(paint, "Gel that lies on the faces inside its box from the start.",
    KEYS(BOX, GEL));

ENTITY_KEYS(checkpoint, "A box. A player who dies returns to the game as it was when they last entered one.",
    KEYS(BOX, {WHEN("It works only while this holds.")}),
    .signal = "once it has been entered");

ENTITY_KEYS(pickup, "A portal gun that a player takes by touching it. It adds to the gun that they have.",
    KEYS({AT("Its centre, or the floor under it: it hovers at least 1.1 m up."), REQUIRED},
         {FIELD(gun, WORD, "The portals that it gives."), WORDS("blue", "orange", "both"), DEFAULT(GUN_BOTH - GUN_BLUE)},
         {WHEN("It is there only while this holds.")}),
    .signal = "once it is taken");

#define HEARD_AT {AT("Where it is heard from; by default all round the player.")}
#define VOLUME {FIELD(volume, NUMBER, "How loud it is."), RANGE(0, 1), DEFAULT(1)}

ENTITY_KEYS(speech, "A subtitle over a babble of notes. It waits for any that is being said, and never stops play.",
    KEYS({FIELD(text, TEXT, "What is said."), REQUIRED},
         {FIELD(speaker, TEXT, "Who says it.")},
         {WHEN("It is said once, when this first holds; by default at the start.")},
         {FIELD(voice, WORD, "What it sounds like."), WORDS("flute", "reed", "chime", "harp", "silent"), DEFAULT(SPEECH_FLUTE)},
         {FIELD(color, COLOR, "Of the speaker's name."), DEFAULT(0.96f, 0.77f, 0.38f)}, HEARD_AT));

ENTITY_KEYS(music, "Replaces the music. Of several that hold, the last in the list plays.",
    KEYS({FIELD(track, WORD, "One of the game's own; `sky` is that of the level's sky. With `file`, it is what the N64 plays."),
          WORDS("sky", "day", "dusk", "night", "danger", "wonder", "silence"), DEFAULT(TRACK_SKY)},
         {FIELD(file, MUSIC_FILE, "An Ogg Vorbis file for the desktop to loop: a path from this file's folder.")},
         VOLUME, {WHEN("It plays while this holds.")}));

ENTITY_KEYS(sound, "Plays a sound.",
    KEYS({FIELD(sound, WORD, "Which one."),
          WORDS("bell", "chime", "alarm", "rumble", "knock", "discovery", "crash", "splash"), REQUIRED},
         {WHEN("It plays each time this turns on; by default at the start.")}, VOLUME, HEARD_AT));

ENTITY_KEYS(viewpoint, "The view of the chamber behind the menus, in place of the player's first.",
    KEYS({AT("The eye."), REQUIRED}, YAW,
         {FIELD(pitch, NUMBER, "Degrees above the horizon."), RANGE(-90, 90), DEFAULT(0)}));

ENTITY_KEYS(mirror, "Reflects the view, and nothing else. No portal opens over it.",
    KEYS(FLAT, {SIZE("Of the glass."), REQUIRED}));

ENTITY_KEYS(crystal, "A slab that brings what is behind it nearer by `thickness * (1 - 1 / index)`, "
                     "from either side. It is not solid: set it in a wall or a block of glass.",
    KEYS({AT("The centre of its front face."), REQUIRED}, {FACING("The way that its front looks."), REQUIRED}, TOP,
         {SIZE("Of its faces."), REQUIRED},
         {FIELD(index, NUMBER, "Of refraction."), RANGE(1, 10), DEFAULT(1.5f)},
         {FIELD(thickness, NUMBER, "From its front face to its back."), RANGE(0, LIMIT_COORDINATE), DEFAULT(1)}));

ENTITY_KEYS(sign, "A plaque with the chamber's name and a picture of each element in it, or with words of its own.",
    KEYS(FLAT, {FIELD(text, TEXT, "Its own words, as large as fit.")}, DECOR));

ENTITY_KEYS(screen, "A terminal that shows a teapot. A player who uses it steers the light.",
    KEYS(FLAT));

ENTITY_KEYS(banner, "A cloth that hangs by its top edge and moves in the wind.",
    KEYS(FLAT, {SIZE("Of the cloth."), DEFAULT(1.2f, 2.6f)},
         {FIELD(color, COLOR, "Of the cloth."), DEFAULT(0.1f, 0.5f, 0.52f)}, DECOR));

ENTITY_KEYS(torch, "A flame in a bracket, whose light flickers on all that is near.",
    KEYS({AT("Where its bracket meets the wall or floor."), REQUIRED},
         {FACING("Away from what it is fixed to."), DEFAULT(0, 1, 0)},
         {FIELD(color, COLOR, "Of its light."), DEFAULT(1, 0.62f, 0.28f)},
         {FIELD(radius, NUMBER, "How far its light reaches."), RANGE(LEAST_SIZE, 32), DEFAULT(4)}, LAMP));

ENTITY_KEYS(fireflies, "Small lights that wander in a box.",
    KEYS(BOX, {FIELD(color, COLOR, "Of their light."), DEFAULT(0.75f, 1, 0.35f)}, DECOR));

ENTITY_KEYS(grass, "Tufts on the floors inside a box. Lasers, pellets and thrown bodies cut them.",
    KEYS(BOX, DECOR));

#define TABLE_ROW(NAME, type, ...) [ENTITY_##NAME] = &type##_keys,
const ObjectType *const entity_object_types[ENTITY_TYPE_COUNT] = {ENTITY_TYPES(TABLE_ROW)};
/* clang-format on */
