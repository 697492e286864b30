/* The program's command line: finds the command in a table, and writes the overview and the man page from the
 * same table. */
#include "cli/command.h"

#include <stdio.h>
#include <string.h>

#include "base/text/suggestion.h"
#include "game/game.h"
#include "host/paths.h"

/* In the order that help lists them. */
#define COMMAND_LIST(X)                                                                                      \
    X(play) X(replay) X(new) X(import) X(check) X(schema) X(shot) X(pack) X(prowl) X(bench)

#define COMMAND_DECLARATION(name) extern const Command name##_command;
COMMAND_LIST(COMMAND_DECLARATION)

#define COMMAND_ADDRESS(name) &name##_command,
static const Command *const commands[] = {COMMAND_LIST(COMMAND_ADDRESS) NULL};

static const Command *find_command(const char *name) {
    const Command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static ExitStatus refuse_command(const char *word) {
    Suggestion nearest = {.word = word, .size = strlen(word)};
    for (const Command *const *command = commands; *command; command++)
        suggestion_offer(&nearest, (*command)->name);
    suggestion_offer(&nearest, "--help");
    suggestion_offer(&nearest, "--version");
    if (path_has_extension(word, ".json") || path_has_extension(word, ".p2c"))
        nearest.best = "play";
    else if (path_has_extension(word, ".replay"))
        nearest.best = "replay";
    return command_usage_error(NULL, "unknown %s \"%s\"%s", word[0] == '-' ? "flag" : "command", word,
                               suggestion_text(&nearest).text);
}

static void print_overview(void) {
    puts("usage: postern [COMMAND] [ARGUMENT...]\n\n"
         "Postern is a portal puzzle game. With no command it opens the title menu.\n");
    for (const Command *const *command = commands; *command; command++)
        command_print_help_row(string_format("%s %s", (*command)->name, (*command)->operands).text,
                               (*command)->summary);
    puts("");
    command_print_help_row("--help", "show this help; after a command, show its flags");
    command_print_help_row("--version", "show the version");
    command_print_help_row("--man", "print the man page, as troff");
    puts("\nA LEVEL is a JSON file or the name of a built-in chamber.\n"
         "Exit status: 0 success, 1 a bad file or failed expectation, 2 wrong usage.");
}

/* Troff would set a bare hyphen as a dash, which cannot be pasted into a shell. */
static void print_troff(const char *before, const char *text, const char *after) {
    (void)fputs(before, stdout);
    for (; *text; text++)
        printf("%s%c", *text == '-' ? "\\" : "", *text);
    (void)fputs(after, stdout);
}

static void print_man_section(const Command *command) {
    print_troff(".SS postern ", command->name, " ");
    print_troff("", command->operands, "\n");
    print_troff("", command->summary, "\n");
    for (const CommandFlag *flag = command->flags; flag->name; flag++) {
        print_troff(".TP\n\\fB", flag->name, "\\fR");
        if (flag->value)
            print_troff(" \\fI", flag->value, "\\fR");
        print_troff("\n\\&", flag->help, flag->required ? " (required)\n" : "\n");
    }
}

static void print_man_page(void) {
    puts(".TH POSTERN 6 \"\" \"Postern " POSTERN_VERSION "\"\n"
         ".SH NAME\n"
         "postern \\- first-person portal puzzle game\n"
         ".SH SYNOPSIS\n"
         "\\fBpostern\\fR [\\fICOMMAND\\fR] [\\fIARGUMENT\\fR...]\n"
         ".SH DESCRIPTION\n"
         "With no command, Postern opens its title menu. Walk with W, A, S and D, fire with the mouse "
         "buttons,\n"
         "jump with Space, use with E and pause with Escape.\n"
         ".PP\n"
         "A \\fILEVEL\\fR is a JSON file or the name of a built-in chamber. A replay is a text file of "
         "input.\n"
         ".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++)
        print_man_section(*command);
    puts(".SH EXIT STATUS\n"
         "0 for success, 1 for a bad file or a failed expectation, and 2 for wrong usage.\n"
         ".SH FILES\n"
         ".TP\n"
         ".I ~/.local/share/postern\n"
         "Progress, settings, and your own levels in \\fIchambers\\fR. \\fBXDG_DATA_HOME\\fR moves it.\n"
         ".TP\n"
         ".I share/postern\n"
         "Beside the folder that holds the program: the built-in levels, their replays and the JSON Schema.\n"
         ".SH EXAMPLE\n"
         ".nf\n"
         "postern new mill\n"
         "postern play mill.json\n"
         "postern replay mill.replay\n"
         ".fi\n"
         ".SH SEE ALSO\n"
         "The manual is in \\fIshare/doc/postern/docs\\fR. To write a chamber, start with "
         "\\fItutorial.md\\fR.");
}

static ExitStatus run_help(const char *topic) {
    const Command *command = topic ? find_command(topic) : NULL;
    if (topic && !command)
        return refuse_command(topic);
    if (command)
        command_print_help(command);
    else
        print_overview();
    return STATUS_OK;
}

ExitStatus command_line_run(int count, char **words) {
    if (count <= 0)
        return play_command.run(&(CommandArguments){.command = &play_command});
    if (command_word_asks_for_help(words[0]) || strcmp(words[0], "help") == 0)
        return run_help(count > 1 ? words[1] : NULL);
    if (strcmp(words[0], "--version") == 0) {
        printf("postern %s (simulation %d)\n", POSTERN_VERSION, SIMULATION_VERSION);
        return STATUS_OK;
    }
    if (strcmp(words[0], "--man") == 0) {
        print_man_page();
        return STATUS_OK;
    }
    const Command *command = find_command(words[0]);
    return command ? command_run(command, count - 1, words + 1) : refuse_command(words[0]);
}
