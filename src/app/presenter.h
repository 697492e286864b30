/* Presents a run: owns its scene and audio, chooses the cameras, and plans each frame but for its text. */
#pragma once

#include "app/hud/subtitles.h"
#include "app/input/local_players.h"
#include "app/screens/screen.h"
#include "audio/audio.h"

typedef struct Presenter {
    const Labels *labels;
    const Run *run;
    const LocalPlayers *players;
    const Assets *assets;
    SceneBudget budget;
    AudioScene *audio; /* or NULL */

    Scene *scene;
    float seconds_since_frame; /* the session adds to this */
    float blur, veil;          /* over the picture, from 0 to 1 */
    const Lod *lod;            /* as in FrameRequest */
    QualityStep automatic_quality;
    bool shows_collision, has_camera;
    Transform camera; /* replaces the players' eyes if has_camera is set */

    Subtitles subtitles;
    VoiceList voices;                     /* of the last frame */
    Voice quiet_voices[AUDIO_MAX_VOICES]; /* the audio scene's, turned down to the player's volume */
} Presenter;

/* Keeps the scene and the audio in step with the run's game. Add it after the observer that updates the run.
 */
GameObserver presenter_observer(Presenter *presenter);

/* Starts the picture afresh, and not the sound. A scene keeps samples of the light that it started with. */
void presenter_start_scene(Presenter *presenter, Arena *arena);

/* Gives the signs the chamber's number in the campaign or in its pack. */
void presenter_number_signs(Presenter *presenter);

/* Marks what a player is aiming at, for their partner to see. */
void presenter_point(Presenter *presenter, int player);

/* `menu` is the screen that is open over the level, or NULL during play. */
Frame *presenter_plan(Presenter *presenter, const Screen *menu, int width, int height);
