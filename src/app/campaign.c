#include "app/campaign.h"

void campaign_add_chamber(Campaign *campaign, Chapter heading, const char *name, const char *title) {
    Chapter *chapter = &campaign->chapters[int_max(campaign->chapter_count - 1, 0)];
    if (campaign->chapter_count == 0 || chapter->title != heading.title ||
        chapter->chambers.count == CHAPTER_MAX_CHAMBERS) {
        chapter = &campaign->chapters[campaign->chapter_count++];
        *chapter = heading;
        chapter->chambers = (Span){campaign->chamber_count, 0};
    }
    chapter->chambers.count++;
    if (heading.pack && heading.pack->chambers.count++ == 0)
        heading.pack->chambers.first = campaign->chamber_count;
    campaign->chambers[campaign->chamber_count++] =
        (CampaignChamber){name, title, campaign->chapter_count - 1};
}

Campaign campaign_read(Arena *arena, StringView file) {
    StringTable lines = string_table_parse(arena, file);
    Campaign campaign = {.chapters = ARENA_NEW(arena, Chapter, lines.count),
                         .chambers = ARENA_NEW(arena, CampaignChamber, lines.count)};
    Chapter heading = {.title = ""};
    for (const StringTableEntry *line = lines.entries; line < lines.entries + lines.count; line++) {
        StringView key = string_view(line->key);
        if (line->key[0] != '[')
            campaign_add_chamber(&campaign, heading, line->key, line->text);
        else if (heading.pack && string_is(key, "[author]"))
            heading.pack->author = line->text;
        else if (heading.pack && string_is(key, "[description]"))
            heading.pack->description = line->text;
        else
            heading = (Chapter){line->text, string_is(key, "[co-op]")};
        if (string_is(key, "[pack]"))
            heading.pack = arena_copy(arena, &(CampaignPack){"", ""}, 1, sizeof *heading.pack);
    }
    return campaign;
}

int campaign_find(const Campaign *campaign, const char *name) {
    for (int i = 0; i < campaign->chamber_count; i++)
        if (string_is(string_view(name), campaign->chambers[i].name))
            return i;
    return NOT_IN_CAMPAIGN;
}

int campaign_next(const Campaign *campaign, int chamber, bool is_coop) {
    for (int i = chamber + 1; i < campaign->chamber_count; i++)
        if (campaign_is_coop(campaign, i) == is_coop)
            return i;
    return NOT_IN_CAMPAIGN;
}

static int count_before(const Campaign *campaign, int end, bool is_coop) {
    int count = 0;
    for (int i = 0; i < end; i++)
        count += campaign_is_coop(campaign, i) == is_coop;
    return count;
}

int campaign_count(const Campaign *campaign, bool is_coop) {
    return count_before(campaign, campaign->chamber_count, is_coop);
}

int campaign_number(const Campaign *campaign, int chamber) {
    return count_before(campaign, chamber, campaign_is_coop(campaign, chamber)) + 1;
}
