/* normlab completions: a shell's completion script, from the tables of commands and flags. */
#include "cli/commands.h"
#include "cli/usage.h"

#include <string.h>

static void print_names(Names names)
{
    for (size_t i = 0; i < names.count; i++)
        printf("%s%s", i ? " " : "", names_at(names, i));
}

static void print_command_names(Commands commands)
{
    for (size_t i = 0; i < commands.count; i++)
        printf(*commands.at[i]->name ? "%s " : "%s", commands.at[i]->name);
}

/* What may stand where no flag does. */
static void print_words(Commands commands, const Command *command)
{
    if (command == &app_command)
        print_command_names(commands);
    if (command->most_words > 0)
        print_names(command->words ? *command->words : built_in_scenario_names());
}

/* Fills `words` with what fits after the flag `previous`, and `files` with whether files do. The
 * app's case comes last, since it matches anything. Both bash and zsh read this. */
static void print_cases(Commands commands)
{
    puts("    case $command in");
    for (size_t i = 1; i <= commands.count; i++) {
        const Command *command = commands.at[i % commands.count];
        FlagHelp flag;
        printf("    %s)\n        flags='--help", *command->name ? command->name : "*");
        for (size_t f = 0; usage_flag(command, f, &flag); f++)
            printf(" %s", flag.name.text);
        puts("'\n        case $previous in");
        for (size_t f = 0; usage_flag(command, f, &flag); f++)
            if (*flag.value.text)
                printf("        %s) choices='%s' files=%s ;;\n", flag.name.text, flag.choices.text,
                       flag.takes_file ? "yes" : "no");
        fputs("        *) choices='", stdout);
        print_words(commands, command);
        printf("' files=%s ;;\n        esac\n        ;;\n",
               command->most_words > 0 && !command->words ? "yes" : "no");
    }
    puts("    esac\n    case $current in -*) choices=$flags files=no ;; esac");
}

static void print_bash(Commands commands)
{
    puts("# shellcheck shell=bash\n_normlab() {\n"
         "    local command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]} "
         "previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local flags choices files word\n    [ \"$COMP_CWORD\" -gt 1 ] || command=");
    print_cases(commands);
    puts("    COMPREPLY=()\n    while IFS= read -r word; do COMPREPLY+=(\"$word\"); done < <(\n"
         "        compgen -W \"$choices\" -- \"$current\"\n        [ \"$files\" = no ] || compgen "
         "-f -- \"$current\"\n    )\n}\n"
         "complete -o filenames -F _normlab normlab");
}

static void print_zsh(Commands commands)
{
    puts("#compdef normlab\n_normlab() {\n"
         "    local command=${words[2]} current=${words[CURRENT]} previous=${words[CURRENT - 1]}\n"
         "    local flags choices files\n    (( CURRENT > 2 )) || command=");
    print_cases(commands);
    puts("    compadd -- ${=choices}\n    [[ $files == no ]] || _files\n}\n_normlab \"$@\"");
}

static void print_fish_text(const char *text)
{
    putchar('\'');
    for (; *text; text++)
        printf(strchr("'\\", *text) ? "\\%c" : "%c", *text);
    puts("'");
}

static void start_fish_rule(Commands commands, const Command *command)
{
    printf("complete -c normlab -n '%s__fish_seen_subcommand_from %s", *command->name ? "" : "not ",
           command->name);
    if (!*command->name)
        print_command_names(commands);
    fputs("' ", stdout);
}

static void print_fish(Commands commands)
{
    for (size_t i = 0; i < commands.count; i++) {
        const Command *command = commands.at[i];
        FlagHelp flag;
        start_fish_rule(commands, command);
        printf("%s-a '", command->words || command->most_words == 0 ? "-f " : "");
        print_words(commands, command);
        puts("'");
        for (size_t f = 0; usage_flag(command, f, &flag); f++) {
            start_fish_rule(commands, command);
            printf("-l %s ", flag.name.text + 2);
            if (*flag.value.text)
                printf(flag.takes_file ? "-r " : "-x -a '%s' ", flag.choices.text);
            fputs("-d ", stdout);
            print_fish_text(flag.help.text);
        }
    }
}

static const struct {
    const char *name;
    void (*print)(Commands commands);
} shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};

static const Names shell_names = NAMES_OF(shells);

static int run(const Arguments *arguments, Error *error)
{
    int shell;
    if (!names_pick(shell_names, "shell", arguments->words[0], &shell, error))
        return EXIT_BAD_INPUT;
    shells[shell].print(arguments->commands);
    return 0;
}

const Command completions_command = {.name = "completions",
                                     .usage = "completions bash|zsh|fish",
                                     .help = "Print a shell's completion script",
                                     .run = run,
                                     .fewest_words = 1,
                                     .most_words = 1,
                                     .words = &shell_names};
