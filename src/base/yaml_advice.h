// Turns YAML's terse complaints into the cause and a fix.
#pragma once

#include <string>
#include <string_view>

namespace sluice {

struct Advice {
    std::string message;
    std::string hint;
};

/// The expression at the start of `text` as its writer meant it: up to the comma or closing brace that lies outside
/// its own brackets. Empty if its brackets do not close on this line.
std::string_view whole_expression(std::string_view text);

/// For an expression that YAML cut short inside braces or brackets.
Advice advise_on_cut(std::string_view expression);

/// For libyaml's `problem`, met in `context` on `line`, whose text from the fault on is `rest`.
Advice advise_on_syntax(std::string_view problem, std::string_view context, std::string_view line,
                        std::string_view rest);

}  // namespace sluice
