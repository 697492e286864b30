/* The built-in chambers in their order of play, from data/campaign.txt:
 *
 *     [chapter] The Morning Court
 *     porter The Porter's Round
 *     [co-op] Two Keepers
 *     seesaw The Seesaw
 *
 * Chambers before any heading form a chapter with no title. A ROM that is built from a pack has the heading
 * "[pack] Name", which the lines "[author] ..." and "[description] ..." follow. */
#pragma once

#include "base/text/string_table.h"
#include "level/entity.h"

#define NOT_IN_CAMPAIGN (-1)

/* A longer run of chambers goes on in another chapter of the same title, since a menu has only so many rows.
 */
#define CHAPTER_MAX_CHAMBERS 48

/* Chambers that someone has published together, to be played in order. Its name is its chapters' title. */
typedef struct CampaignPack {
    const char *author, *description;
    Span chambers;
} CampaignPack;

typedef struct Chapter {
    const char *title;
    bool is_coop;
    Span chambers;      /* never empty */
    CampaignPack *pack; /* or NULL */
} Chapter;

typedef struct CampaignChamber {
    const char *name, *title;
    int chapter;
} CampaignChamber;

typedef struct Campaign {
    int chapter_count, chamber_count;
    Chapter *chapters;
    CampaignChamber *chambers;
} Campaign;

Campaign campaign_read(Arena *arena, StringView file);

/* Adds a chamber to the last chapter if that has this very heading, and otherwise to a new one. Both arrays
 * must have room. */
void campaign_add_chamber(Campaign *campaign, Chapter heading, const char *name, const char *title);

/* Ignores letter case. Returns NOT_IN_CAMPAIGN if no chamber has the name. */
int campaign_find(const Campaign *campaign, const char *name);

static inline const Chapter *campaign_chapter(const Campaign *campaign, int chamber) {
    return &campaign->chapters[campaign->chambers[chamber].chapter];
}

static inline bool campaign_is_coop(const Campaign *campaign, int chamber) {
    return campaign_chapter(campaign, chamber)->is_coop;
}

/* The next solo or co-op chamber after `chamber`, or the first after NOT_IN_CAMPAIGN. The last is followed by
 * NOT_IN_CAMPAIGN. */
int campaign_next(const Campaign *campaign, int chamber, bool is_coop);

/* How many solo or co-op chambers there are. */
int campaign_count(const Campaign *campaign, bool is_coop);

/* The number that players see. Solo and co-op chambers each count from 1. */
int campaign_number(const Campaign *campaign, int chamber);
