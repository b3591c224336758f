#pragma once

#include <CLI/CLI.hpp>

#include <map>

/// The text of `--help`. CLI11's own layout changes between its versions, while bash completion and
/// scripts/make_reference.py read this one. It is all inline, so that only one file has to compile CLI11.
namespace oplens::help {

inline std::string entry(const std::string& name, const std::string& description)
{
    constexpr std::size_t width = 28;
    const std::string gap =
        name.size() + 2 <= width ? std::string(width - name.size(), ' ') : '\n' + std::string(width + 2, ' ');
    return "  " + name + gap + description + '\n';
}

/// What follows an option's name, with a space before it. CLI11 appends a list of choices as `:{a,b}`.
inline std::string valueOf(const CLI::Option& option)
{
    std::string value = option.get_expected_max() > 0 ? option.get_type_name() : "";
    if (const auto brace = value.find('{'); brace != std::string::npos) {
        value = value.substr(brace + 1, value.find('}') - brace - 1);
        std::ranges::replace(value, ',', '|');
    }
    return value.empty() ? value : ' ' + value;
}

inline std::string usageOf(const CLI::App& command)
{
    std::string usage = command.get_name();
    for (const CLI::App* above = command.get_parent(); above != nullptr; above = above->get_parent())
        usage.insert(0, above->get_name() + ' ');
    std::string required;
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional()) {
            const std::string name = option->get_name(true) + (option->get_expected_max() > 1 ? "..." : "");
            usage += option->get_required() ? ' ' + name : " [" + name + ']';
        } else if (option->get_required()) {
            required += (option->get_snames().empty() ? ' ' + option->get_name() : " -" + option->get_snames().front())
                      + valueOf(*option);
        }
    }
    return usage + required + (command.get_require_subcommand_min() > 0 ? " SUBCOMMAND" : "") + " [OPTIONS]";
}

inline std::string textOf(const CLI::App& command)
{
    std::vector<std::string> headings{"Positionals", "Options"};
    std::map<std::string, std::string> sections;
    const auto add = [&](const std::string& heading, const std::string& name, const std::string& description) {
        if (std::ranges::count(headings, heading) == 0)
            headings.push_back(heading);
        sections[heading] += entry(name, description);
    };
    const std::string plainGroup = CLI::OptionDefaults().get_group();
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional())
            add("Positionals", option->get_name(true), option->get_description());
        else
            add(option->get_group() == plainGroup ? "Options" : option->get_group(),
                (option->get_snames().empty() ? "" : '-' + option->get_snames().front() + ',') + option->get_name()
                    + valueOf(*option),
                option->get_description());
    }
    for (const CLI::App* below : command.get_subcommands([](const CLI::App*) { return true; }))
        add("Subcommands", below->get_name(), below->get_description());

    std::string text = command.get_description() + "\nUsage: " + usageOf(command) + '\n';
    for (const std::string& heading : headings) {
        if (sections.contains(heading))
            text.append("\n").append(heading).append(":\n").append(sections[heading]);
    }
    return command.get_footer().empty() ? text : text + '\n' + command.get_footer() + '\n';
}

} // namespace oplens::help
