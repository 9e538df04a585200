#include "script/lexer.h"

#include "base/text.h"
#include "script/syntax.h"

#include <sluice/limits.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace sluice {
namespace {

using namespace std::string_view_literals;

constexpr std::array keywords{"and"sv, "or"sv, "not"sv, "if"sv, "else"sv, "let"sv, "for"sv, "return"sv};

struct Literal {
    std::string_view spelling;
    double value;
};

// With YAML's spellings, since a property's whole value is a script.
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr std::array literals{Literal{"true", 1},      Literal{"True", 1},      Literal{"TRUE", 1},
                              Literal{"false", 0},     Literal{"False", 0},     Literal{"FALSE", 0},
                              Literal{"inf", endless}, Literal{".inf", endless}};

constexpr std::array pairs{"<="sv, ">="sv, "=="sv, "!="sv, "+="sv, "-="sv, "*="sv, "/="sv};
constexpr std::string_view singles = "+-*/%^<>=()[]{},;.";

struct Habit {
    std::string_view spelling;
    std::string_view fix;
};

// What other languages write. Longer spellings come first, since the first match wins.
constexpr std::array habits{
    Habit{"===", "write `==`"},
    Habit{"!==", "write `!=`"},
    Habit{"&&", "write `and`"},
    Habit{"||", "write `or`"},
    Habit{"**", "write `^` for a power"},
    Habit{"++", "write `x += 1`"},
    Habit{"//", "a comment starts with `#`; for whole division write `floor(a / b)`"},
    Habit{"/*", "a comment starts with `#`"},
    Habit{"<>", "write `!=`"},
    Habit{"=<", "write `<=`"},
    Habit{"=>", "write `>=`"},
    Habit{":=", "write `=`"},
    Habit{"%=", "write `x = x % n`"},
    Habit{"^=", "write `x = x ^ n`"},
    Habit{"..", "write `range(first, end)`"},
    Habit{"&", "write `and`"},
    Habit{"|", "write `or`"},
    Habit{"!", "write `not`"},
    Habit{"?", "write `a if condition else b`"},
    Habit{":", "a block stands in braces, as in `if x > 0 { y = 1 }`, and a time of day is written `8 h + 30 min`"},
};

/// Names may be in any alphabet, but curly quotes, dashes and hard spaces from a word processor are not letters.
bool starts_with_name_character(std::string_view text) {
    return !text.empty() && is_name_character(text[0]) && text[0] != '\xE2' && !text.starts_with("\xC2\xA0");
}

bool is_keyword(std::string_view word) { return std::ranges::find(keywords, word) != keywords.end(); }

const Literal* find_literal(std::string_view word) {
    const auto* found = std::ranges::find(literals, word, &Literal::spelling);
    return found == literals.end() ? nullptr : found;
}

class Lexer {
public:
    explicit Lexer(std::string_view script) : script_(script) {}

    std::vector<Token> run() {
        while (at_ < script_.size()) {
            step();
        }
        push(Token::Kind::end, 0);
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return script_.substr(at_); }
    [[nodiscard]] char ahead(std::size_t n) const { return at_ + n < script_.size() ? script_[at_ + n] : '\0'; }

    void push(Token::Kind kind, std::size_t length, double number = 0) {
        tokens_.push_back({kind, static_cast<std::uint32_t>(at_), script_.substr(at_, length), number});
        at_ += length;
    }

    void step() {
        const char c = ahead(0);
        if (c == '\n' && open_brackets_ == 0) {
            push(Token::Kind::line_end, 1);
        } else if (is_space(c)) {
            ++at_;
        } else if (c == '#') {
            at_ = std::min(script_.find('\n', at_), script_.size());
        } else if (const size_t length = date_length(); length != 0) {
            push(Token::Kind::date, length);
        } else if (is_digit(c) || (c == '.' && is_digit(ahead(1)))) {
            number();
        } else if (starts_with_name_character(rest()) || (tokens_.empty() && rest() == ".inf")) {
            word();
        } else if (c == '"' || c == '\'') {
            text(c);
        } else {
            symbol();
        }
    }

    /// 2024-03-01, with or without a time of day, is a date and not 2020.
    [[nodiscard]] size_t date_length() const {
        for (const std::string_view form : {"0000-00-00 00:00:00"sv, "0000-00-00 0:00:00"sv, "0000-00-00 00:00"sv,
                                            "0000-00-00 0:00"sv, "0000-00-00"sv}) {
            const auto fits = [](char wanted, char c) {
                return wanted == '0' ? is_digit(c) : c == wanted || (wanted == ' ' && c == 'T');
            };
            if (std::ranges::equal(form, rest().substr(0, form.size()), fits) && !is_digit(ahead(form.size()))) {
                return form.size();
            }
        }
        return 0;
    }

    void number() {
        double value = 0;
        const char* first = &script_[at_];
        const auto [last, error] = std::from_chars(first, first + rest().size(), value);
        auto length = static_cast<std::size_t>(last - first);
        if (error != std::errc{}) {
            throw ScriptError(at_, "this number is too large or too small to hold", "write `inf` for no limit");
        }
        if (ahead(length - 1) == '.' && ahead(length) == '.') {
            --length;  // 0..3, so that the two dots get their own message
        }
        push(Token::Kind::number, length, value);
    }

    void word() {
        std::size_t length = 1;
        while (starts_with_name_character(rest().substr(length))) {
            ++length;
        }
        const bool is_member = !tokens_.empty() && tokens_.back().is(".");
        const std::string_view spelling = rest().substr(0, length);
        if (const Literal* literal = is_member ? nullptr : find_literal(spelling)) {
            push(Token::Kind::number, length, literal->value);
        } else {
            push(!is_member && is_keyword(spelling) ? Token::Kind::keyword : Token::Kind::name, length);
        }
    }

    void text(char quote) {
        std::size_t length = 1;
        for (; ahead(length) != quote; length += ahead(length) == '\\' ? 2 : 1) {
            if (at_ + length >= script_.size() || ahead(length) == '\n') {
                throw ScriptError(at_, "this text is never closed", fmt::format("end it with {}", quote));
            }
        }
        push(Token::Kind::text, length + 1);
    }

    void symbol() {
        if (rest().starts_with("!=") && ahead(2) != '=') {
            push(Token::Kind::symbol, 2);
            return;
        }
        for (const Habit& habit : habits) {
            if (rest().starts_with(habit.spelling)) {
                throw ScriptError(at_, fmt::format("scripts have no `{}`", habit.spelling), std::string(habit.fix));
            }
        }
        const char c = ahead(0);
        if (singles.find(c) == std::string_view::npos) {
            throw ScriptError(at_, "this character has no meaning in a script",
                              "retype it with plain quotes, spaces and signs, such as \" - * <=");
        }
        if (c == '(' || c == '[') {
            ++open_brackets_;
        } else if ((c == ')' || c == ']') && open_brackets_ > 0) {
            --open_brackets_;
        }
        push(Token::Kind::symbol, std::ranges::find(pairs, rest().substr(0, 2)) != pairs.end() ? 2 : 1);
    }

    std::string_view script_;
    std::size_t at_ = 0;
    int open_brackets_ = 0;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view script) {
    if (script.size() > limits::script_bytes) {
        throw ScriptError(0, fmt::format("this script is longer than {} bytes", limits::script_bytes),
                          "keep large tables in a CSV file");
    }
    return Lexer(script).run();
}

std::string unquote(const Token& token) {
    std::string text;
    for (std::size_t i = 1; i + 1 < token.spelling.size(); ++i) {
        const char next = token.spelling[i + 1];
        if (token.spelling[i] == '\\' && (next == '\\' || next == token.spelling.front())) {
            ++i;
        }
        text += token.spelling[i];
    }
    return text;
}

bool is_script_name(std::string_view text) {
    return is_name(text) && !is_keyword(text) && find_literal(text) == nullptr;
}

}  // namespace sluice
