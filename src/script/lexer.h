// Cuts a script into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

struct Token {
    enum class Kind : std::uint8_t { number, date, text, name, keyword, symbol, line_end, end };

    Kind kind = Kind::end;
    std::uint32_t offset = 0;
    std::string_view spelling;  // a view of the script
    double number = 0;

    /// Whether this is the given keyword or symbol.
    [[nodiscard]] bool is(std::string_view word) const {
        return (kind == Kind::keyword || kind == Kind::symbol) && spelling == word;
    }
};

/// The tokens of `script`, ending in Kind::end. Line ends inside ( ) and [ ] are left out. Throws ScriptError.
std::vector<Token> tokenize(std::string_view script);

/// What a Kind::text token says, without its quotes and backslashes.
std::string unquote(const Token& token);

}  // namespace sluice
