/* Suggestions for authors who know the elements by other names: those of Portal and its Puzzle Maker, of
 * logic gates, and of other level editors. A synonym is only suggested in an error, and never accepted. */
#include "compiler/format/object_reader.h"

#include <string.h>

#define LONGEST_SYNONYM 47

/* A misspelt synonym is recognised from this length on. Shorter ones are too like other words. */
#define LEAST_MISSPELT_BYTES 5

typedef struct Synonym {
    const char *noun;
    const char *words;  /* in lower case, with nothing between the parts of one, and a space after each */
    const char *name;   /* the row applies only where this may stand; NULL if nothing can replace the word */
    const char *advice; /* or NULL */
} Synonym;

#define BOUNCE_GEL "repulsion repulsiongel bluegel bouncegel "
#define SPEED_GEL "propulsion propulsiongel orangegel speedgel "
#define WHITE_GEL "conversion conversiongel whitegel portalgel "
#define STICKY_GEL "adhesion adhesiongel stickygel purplegel "
#define WATER_GEL "cleansing cleansinggel cleargel erase "

/* clang-format off */
static const Synonym synonyms[] = {
    {"type", "funnel excursionfunnel tractorbeam tbeam proptractorbeam ", "tractor"},
    {"type", "faithplate aerialfaithplate catapult triggercatapult jumppad launchpad ", "launcher"},
    {"type", "goo deadlygoo toxicgoo acid slime sludge lava ", "water"},
    {"type", "grill grille emancipationgrill emancipationgrid materialemancipationgrill fizzlerfield "
             "portalcleanser triggerportalcleanser ", "fizzler"},
    {"type", "pedestal pedestalbutton propbutton lever pushbutton ", "switch"},
    {"type", "button ", "floor_button", "one on a pedestal is a \"switch\""},
    {"type", "weightedbutton superbutton pressureplate propfloorbutton ", "floor_button"},
    {"type", "cubebutton ", "floor_button", "give it \"accepts\": \"cube\""},
    {"type", "ballbutton spherebutton ", "floor_button", "give it \"accepts\": \"ball\""},
    {"type", "lightbridge hardlightbridge hardlight hardlightsurface propwallprojector ", "bridge"},
    {"type", "weightedcube storagecube weightedstoragecube companioncube weightedcompanioncube frankenturret "
             "propweightedcube box crate ", "cube"},
    {"type", "sphere edgelesscube edgelesssafetycube safetycube ", "ball"},
    {"type", "reflectorcube reflectioncube redirectioncube discouragementredirectioncube lasercube pivotcube ", "prism"},
    {"type", "laseremitter discouragementbeam thermaldiscouragementbeam envportallaser ", "laser"},
    {"type", "lasercatcher laserreceiver lasertarget proplasercatcher ", "catcher"},
    {"type", "laserrelay proplaserrelay ", "relay"},
    {"type", "pellet energypellet highenergypellet energyball pelletlauncher pelletemitter ", "pellet_gun"},
    {"type", "pelletcatcher pelletreceiver pelletreceptacle receptacle ", "pellet_socket"},
    {"type", "sentry sentryturret sentrygun npcportalturretfloor ", "turret"},
    {"type", "cubedropper boxdropper dispenser vent vitalapparatusvent ", "dropper"},
    {"type", "piston pistonplatform trackplatform movingplatform lift scaffold unstationaryscaffold ", "platform"},
    {"type", "elevator ", "platform", "what ends a level is an \"exit\""},
    {"type", "angledpanel flippanel glasspanel ", "flap"},
    {"type", "exitdoor goal finish ", "exit"},
    {"type", "entrance entrydoor spawn start playerstart infoplayerstart chell ", "player"},
    {"type", "chamberdoor testchamberdoor proptestchamberdoor gate ", "door"},
    {"type", "autoportal propportal ", "portal"},
    {"type", "worldportal linkedportaldoor ", "doorway"},
    {"type", "lamp lightstrip observationroom ", "light"},
    {"type", "triggeronce triggermultiple zone sensor ", "trigger"},
    {"type", "gel geldropper geldispenser paintdropper paintsprayer ", "gel_pipe"},
    {"type", "splat gelsplat paintsplat ", "paint"},
    {"type", BOUNCE_GEL, "gel_pipe", "give it \"gel\": \"bounce\""},
    {"type", SPEED_GEL, "gel_pipe", "give it \"gel\": \"speed\""},
    {"type", WHITE_GEL, "gel_pipe", "give it \"gel\": \"white\""},
    {"type", STICKY_GEL, "gel_pipe", "give it \"gel\": \"sticky\""},
    {"type", WATER_GEL, "gel_pipe", "give it \"gel\": \"water\""},
    {"type", "or orgate ", "any"},
    {"type", "flipflop srlatch memory ", "latch"},
    {"type", "and andgate ", NULL, "a \"when\" with a list, [\"a\", \"b\"], waits for all, and an \"all\" gives that a name"},
    {"type", "not notgate inverter nor ", NULL, "a \"not\" needs no entity: write \"!id\" in a \"when\""},
    {"type", "nand ", NULL, "use an \"any\" with \"when\": [\"!a\", \"!b\"]"},
    {"type", "xorgate parity ", "xor"},
    {"type", "delayer wait ", "delay"},
    {"type", "mathcounter tally ", "counter"},
    {"type", "deathfizzler laserfence lasergrid ", "laser_field"},
    {"type", "stair staircase steps ", "stairs"},
    {"type", "gun portalgun portaldevice ashpd weaponportalgun ", "pickup", "a player has a key \"gun\" too"},
    {"type", "dialogue dialog subtitle say voice narration gametext ", "speech"},
    {"type", "autosave savepoint triggerautosave respawn ", "checkpoint"},
    {"type", "ambientgeneric sfx audio ", "sound"},
    {"type", "camera view preview thumbnail ", "viewpoint"},
    {"type", "glass window grate grating wall floor block solid ramp ", NULL, "that is an entry in \"solids\", with a \"surface\""},
    {"type", "panel ", NULL, "a change of surface is an entry in \"panels\", and a panel that moves is a \"flap\""},
    {"type", "room ", NULL, "that is an entry in \"rooms\""},

    {"key", "position pos origin location center centre ", "at"},
    {"key", "direction dir normal orientation ", "facing"},
    {"key", "angle angles rotation heading facing direction ", "yaw"},
    {"key", "yaw rotation ", "facing"},
    {"key", "facing direction normal surface wall ", "mount"},
    {"key", "name targetname ", "id"},
    {"key", "title ", "name"},
    {"key", "class classname kind ", "type"},
    {"key", "comment description ", "note"},
    {"key", "input inputs connection connections condition if trigger signal ", "when"},
    {"key", "enabled startenabled startactive startopen startdeployed invert inverted ", "when", "a thing is on without it, and \"!id\" inverts a signal"},
    {"key", "polarity reverse reversed startreversed ", "reverse_when"},
    {"key", "time timer timerdelay duration ", "seconds"},
    {"key", "material portalable color colour ", "surface"},
    {"key", "texture skin cladding ", "finish"},
    {"key", "colour ", "color"},
    {"key", "painttype geltype paint color colour ", "gel"},
    {"key", "buttontype filter ", "accepts"},
    {"key", "respawn autorespawn ", "replaces"},
    {"key", "wait dwell ", "pause"},
    {"key", "antline visible indicator ", "wire"},
    {"key", "cube cubetype item ", "drops"},
    {"key", "destination landing to ", "target"},
    {"key", "destination partner link target ", "to"},
    {"key", "height arc ", "apex"},
    {"key", "rail track waypoints ", "path"},
    {"key", "portalgun weapon ", "gun"},
    {"key", "range ", "radius"},
    {"key", "width height ", "size"},
    {"key", "from mins ", "min"},
    {"key", "to maxs ", "max"},
    {"key", "items objects elements ", "entities"},
    {"key", "brushes blocks walls ", "solids"},
    {"key", "version ", "format"},
    {"key", "output outputs targets opens activates ", NULL, "give this an \"id\", and name that in the \"when\" of what it works"},

    {"surface", "portalable concrete tile light ", "white"},
    {"surface", "black metal nonportalable unportalable noportal ", "dark"},
    {"surface", "grating grid mesh bars ", "grate"},
    {"surface", "grill grille ", "grate", "an emancipation grill is an entity, \"fizzler\""},
    {"surface", "window ", "glass"},
    {"surface", "invisible playerclip ", "clip"},
    {"surface", "skybox ", "sky"},
    {"surface", "goo acid slime water ", NULL, "that is an entity, of type \"water\""},

    {"gel", BOUNCE_GEL "blue jump ", "bounce"},
    {"gel", SPEED_GEL "orange ", "speed"},
    {"gel", WHITE_GEL "portal ", "white"},
    {"gel", STICKY_GEL "stick glue purple ", "sticky"},
    {"gel", WATER_GEL "clear ", "water"},

    {"gun", "dual full two ", "both"},
    {"gun", "single one ", "blue"},
    {"color", "primary ", "blue"},
    {"color", "secondary red ", "orange"},
    {"mode", "oscillate loop pingpong ", "shuttle"},
    {"mode", "piston lift ", "hold"},
    {"direction", "floor ", "up"},
    {"direction", "ceiling ", "down"},
};
/* clang-format on */

typedef struct SquashedWord {
    char text[LONGEST_SYNONYM + 1];
} SquashedWord;

/* "Faith Plate" and "faith_plate" both give "faithplate". Too long a word gives nothing. */
static SquashedWord squash(const char *word) {
    SquashedWord spelling = {""};
    for (int size = 0; *word; word++) {
        if (size == LONGEST_SYNONYM)
            return (SquashedWord){""};
        if (!strchr(" _-", *word))
            spelling.text[size++] = (char)ascii_lower(*word);
    }
    return spelling;
}

static bool lists(const Synonym *row, const char *word, bool allows_slip) {
    for (const char *next = row->words; *next; next = strchr(next, ' ') + 1) {
        SquashedWord listed = {""};
        memcpy(listed.text, next, strcspn(next, " "));
        Suggestion nearest = {.word = word, .size = strlen(word)};
        if (allows_slip && strlen(listed.text) >= LEAST_MISSPELT_BYTES)
            suggestion_offer(&nearest, listed.text);
        if (nearest.best || strcmp(listed.text, word) == 0)
            return true;
    }
    return false;
}

/* The name that equals `word` but for letter case and separators, or NULL. */
static const char *find_name(const char *const *names, const char *word) {
    while (*names && strcmp(squash(*names).text, squash(word).text) != 0)
        names++;
    return *names;
}

static bool advise(Choices *choices, const char *noun, const char *const *names, bool allows_slip) {
    SquashedWord word = squash(choices->nearest.word);
    for (const Synonym *row = synonyms; row < synonyms + COUNT_OF(synonyms); row++) {
        if (strcmp(row->noun, noun) != 0 || !lists(row, word.text, allows_slip))
            continue;
        choices->synonym = row->name ? find_name(names, row->name) : NULL;
        if (choices->synonym || !row->name) {
            choices->advice = row->advice;
            return true;
        }
    }
    return false;
}

/* An exact synonym wins over a name that is one edit away, and that wins over a misspelt synonym. */
void synonyms_advise(Choices *choices, const char *noun, const char *const *names) {
    choices->synonym = find_name(names, choices->nearest.word);
    if (!choices->synonym && !advise(choices, noun, names, false) && !choices_best(choices))
        advise(choices, noun, names, true);
}
