#include "base/yaml_advice.h"

#include <fmt/core.h>

#include "base/text.h"

namespace sluice {
namespace {

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string in_quotes(std::string_view text) {
    if (!contains(text, "\"") && !contains(text, "\\")) {
        return fmt::format("\"{}\"", text);
    }
    std::string quoted = "'";
    for (const char c : text) {
        quoted.append(c == '\'' ? 2 : 1, c);
    }
    return quoted + "'";
}

/// What follows `key: ` or `- ` on a line.
std::string_view value_on(std::string_view line) {
    const size_t colon = line.find(": ");
    line = trim(colon == std::string_view::npos ? line : line.substr(colon + 2));
    return line.starts_with("- ") ? trim(line.substr(2)) : line;
}

}  // namespace

std::string_view whole_expression(std::string_view text) {
    constexpr size_t longest = 4096;
    text = text.substr(0, longest);
    text = text.substr(0, text.find_first_of("\r\n"));
    int depth = 0;
    bool in_text = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || in_text) {
            in_text = in_text != (c == '"');
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (depth == 0 && (c == ',' || c == ']' || c == '}')) {
            return trim(text.substr(0, at));
        } else if (c == ')' || c == ']' || c == '}') {
            // A brace that ends the line's map does not close a forgotten parenthesis.
            if (c == '}' && !contains(text.substr(0, at), "{")) {
                return {};
            }
            --depth;
        }
    }
    return depth == 0 ? trim(text) : std::string_view();
}

Advice advise_on_cut(std::string_view expression) {
    const size_t cut = expression.find_first_of(",[{");
    const bool at_comma = cut == std::string_view::npos || expression[cut] == ',';
    return {fmt::format("inside {{...}} or [...], YAML cuts this expression at its {}", at_comma ? "comma" : "bracket"),
            "put it in quotes: " + in_quotes(expression)};
}

Advice advise_on_syntax(std::string_view problem, std::string_view context, std::string_view line,
                        std::string_view rest) {
    const std::string_view value = value_on(line);
    const std::string quote_it = "put the whole value in quotes: " + in_quotes(value);
    if (trim(line).starts_with("```")) {
        return {"this is a Markdown code fence, not YAML", "remove the lines that start with ```"};
    }
    if (contains(line, "\u00A0")) {
        return {"this line has a no-break space, which YAML does not take for a space", "type its spaces again"};
    }
    if (rest.starts_with('\t') || contains(problem, "tab character")) {
        return {"YAML does not allow tabs for indenting", "indent with spaces"};
    }
    if (contains(problem, "mapping values are not allowed")) {
        if (line.find(": ") < line.size() - rest.size()) {
            return {"YAML reads this colon as the start of another key", quote_it + ", or give each key its own line"};
        }
        return {"this key does not belong to the line above",
                "line it up with its neighbours, and check that the line above has a colon and a plain space after "
                "its key"};
    }
    if (contains(problem, "could not find expected ':'")) {
        return {"this line is not 'key: value'",
                "write a colon and a space after the key; write scripts of several "
                "lines as 'key: |' with the lines indented below"};
    }
    if (contains(context, "quoted scalar") && contains(problem, "escape")) {
        return {"inside double quotes, YAML reads a backslash as an escape", "use single quotes or forward slashes"};
    }
    if (contains(context, "quoted scalar")) {
        return {"this quote is never closed", "add the closing quote"};
    }
    if (contains(context, "flow mapping") || contains(context, "flow sequence")) {
        const char closer = contains(context, "mapping") ? '}' : ']';
        return {fmt::format("a comma or the closing '{}' is missing", closer),
                fmt::format("separate the entries by commas and end with '{}'; put expressions in quotes", closer)};
    }
    if (contains(problem, "cannot start any token") || contains(context, "scanning")) {
        return {"YAML gives the first character of this value a meaning of its own", quote_it};
    }
    if (contains(context, "block mapping") || contains(context, "block collection")) {
        if (trim(line).size() == trim(rest).size()) {
            return {"this line is not indented like its neighbours",
                    "line up the keys of a map, and the dashes of a list, in one column"};
        }
        return {"YAML ends the value before this point, since it starts with a quote or a bracket", quote_it};
    }
    return {fmt::format("this is not valid YAML: {}", problem), "check the indenting, quotes and brackets near here"};
}

}  // namespace sluice
