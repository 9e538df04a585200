// Shell completion, made from the commands' own descriptions.
#include <fmt/format.h>
#include <sluice/errors.h>
#include <sluice/examples.h>

#include "cli/command.h"
#include "report/output_file.h"

namespace sluice::cli {
namespace {

std::string example_names() {
    std::string names;
    for (const Example& example : examples()) names += fmt::format("{}{}", names.empty() ? "" : " ", example.name);
    return names;
}

/// Whatever it has no word for, the shell completes as a file name.
std::string bash_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : commands()) {
        names += command.name + " ";
        cases += fmt::format("        {}:*:-*) choices='--help", command.name);
        for (const Option& option : command.options) cases += option.name.starts_with("--") ? " " + option.name : "";
        cases += "' ;;\n";
    }
    return fmt::format(R"(_sluice_complete() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} choices=
    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$word in
{}        new:--example:*) choices='{}' ;;
        completion:completion:*) choices='bash zsh fish' ;;
    esac
    ((COMP_CWORD == 1)) && choices='{}--help --version'
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _sluice_complete sluice
)",
                       cases, example_names(), names);
}

std::string fish_text(std::string_view text) {
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return quoted + "'";
}

std::string fish_completion() {
    std::string text;
    for (const Command& command : commands()) {
        text += fmt::format("complete -c sluice -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                            fish_text(command.summary));
        for (const Option& option : command.options) {
            if (!option.name.starts_with("--")) continue;
            const std::string value = option.name == "--example" ? " -x -a " + fish_text(example_names()) : " -r";
            text += fmt::format("complete -c sluice -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n", command.name,
                                option.name.substr(2), option.value.empty() ? "" : value, fish_text(option.help));
        }
    }
    return text;
}

int print_completion(const Arguments& arguments) {
    const std::string shell = arguments.text("SHELL").value_or("");
    if (shell == "bash") {
        print_out(bash_completion());
    } else if (shell == "zsh") {
        print_out("autoload -U +X bashcompinit && bashcompinit\n" + bash_completion());
    } else if (shell == "fish") {
        print_out(fish_completion());
    } else {
        throw ModelError(fmt::format("there is no completion for '{}'", shell), "use one of: bash, zsh, fish");
    }
    return status_ok;
}

}  // namespace

Command completion_command() {
    return {"completion",
            "Print a script that lets the Tab key complete commands and options",
            "source <(sluice completion bash)",
            {{.name = "SHELL", .help = "bash, zsh or fish", .required = true}},
            print_completion};
}

}  // namespace sluice::cli
