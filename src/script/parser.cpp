// Recursive descent. From loosest to tightest: `a if c else b`, or, and, not, comparisons, + -, * / %, unary minus, ^,
// then members, indices and calls.
#include "script/lexer.h"
#include "script/syntax.h"

#include <sluice/limits.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>

namespace sluice {
namespace {

using Kind = Syntax::Kind;

struct Advice {
    std::string_view word;
    std::string_view fix;
};

// Words that other languages start a statement with, or put between two values.
constexpr std::array advice{
    Advice{"while", "write `for i in range(n) { ... }`, and `return` to leave early"},
    Advice{"elif", "write `else if`"},
    Advice{"var", "write `let`"},
    Advice{"const", "write `let`"},
    Advice{"then", "write `if condition { ... }` or `a if condition else b`"},
    Advice{"mod", "write `%`"},
    Advice{"is", "write `==`"},
    Advice{"in", "write `contains(list, value)`"},
    Advice{"AND", "write `and`"},
    Advice{"OR", "write `or`"},
    Advice{"=", "to compare, write `==`"},
};

std::string advice_for(std::string_view word) {
    const auto* found = std::ranges::find(advice, word, &Advice::word);
    return found == advice.end() ? std::string() : std::string(found->fix);
}

double seconds_in(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, double>, 4> units{
        {{"s", 1}, {"min", 60}, {"h", 3600}, {"d", 86400}}};
    const auto* found = std::ranges::find(units, unit, &std::pair<std::string_view, double>::first);
    return found == units.end() ? 0 : found->second;
}

Syntax leaf(Kind kind, const Token& token, Operator op = Operator::none) {
    Syntax node;
    node.kind = kind;
    node.op = op;
    node.offset = token.offset;
    return node;
}

Syntax named(Kind kind, const Token& token) {
    Syntax node = leaf(kind, token);
    node.text = token.spelling;
    return node;
}

void adopt(Syntax& parent, Syntax child) {
    if (child.height >= limits::script_height) {
        throw ScriptError(parent.offset, fmt::format("more than {} operations are chained here", limits::script_height),
                          "split the expression with `let`, or add up in a `for` loop");
    }
    parent.height = std::max<std::uint16_t>(parent.height, child.height + 1);
    parent.children.push_back(std::move(child));
}

template <class... Children>
Syntax with(Syntax parent, Children... children) {
    parent.children.reserve(sizeof...(children));
    (adopt(parent, std::move(children)), ...);
    return parent;
}

class Parser {
public:
    explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

    Syntax script() {
        Syntax all = statements();
        if (peek().kind != Token::Kind::end) {
            throw ScriptError(peek().offset, "this `}` closes nothing", "remove it, or add the `{`");
        }
        if (all.children.size() == 1) {
            return std::move(all.children[0]);
        }
        return all;
    }

private:
    using Rule = Syntax (Parser::*)();

    [[nodiscard]] const Token& peek(std::size_t n = 0) const { return tokens_[std::min(at_ + n, tokens_.size() - 1)]; }
    const Token& take() { return tokens_[std::min(at_++, tokens_.size() - 1)]; }

    bool accept(std::string_view word) {
        const bool found = peek().is(word);
        at_ += found ? 1 : 0;
        return found;
    }

    void skip_line_ends() {
        while (peek().kind == Token::Kind::line_end) {
            ++at_;
        }
    }

    /// Goes on to the next line if that starts with `word`, which no statement can.
    void continue_at(std::string_view word) {
        std::size_t n = 0;
        while (peek(n).kind == Token::Kind::line_end) {
            ++n;
        }
        at_ += peek(n).is(word) ? n : 0;
    }

    [[noreturn]] void expected(std::string_view what, std::string fix = {}) const {
        const Token& token = peek();
        std::string found = fmt::format("`{}`", token.spelling);
        if (token.kind == Token::Kind::end || token.kind == Token::Kind::line_end) {
            found = token.kind == Token::Kind::end ? "the end of the script" : "the end of the line";
        }
        std::string known = advice_for(token.spelling);
        throw ScriptError(token.offset, fmt::format("expected {} but found {}", what, found),
                          known.empty() ? std::move(fix) : std::move(known));
    }

    void expect(std::string_view word, std::string fix = {}) {
        if (!accept(word)) {
            expected(fmt::format("`{}`", word), std::move(fix));
        }
    }

    const Token& name() {
        if (peek().kind != Token::Kind::name) {
            expected("a name");
        }
        return take();
    }

    /// Every rule that can reach itself goes through here, which bounds the parser's stack.
    Syntax nested(Rule rule, int limit = limits::script_nesting) {
        int& depth = limit == limits::script_nesting ? nesting_ : chained_;
        if (++depth > limit) {
            throw ScriptError(peek().offset, fmt::format("the script nests more than {} deep here", limit),
                              "split it up with `let`, or use a list and an index");
        }
        Syntax node = (this->*rule)();
        --depth;
        return node;
    }

    Syntax statements() {
        Syntax all = leaf(Kind::block, peek());
        while (peek().kind != Token::Kind::end && !peek().is("}")) {
            if (at_separator()) {
                ++at_;
                continue;
            }
            const Token& first = peek();
            adopt(all, statement());
            if (!at_separator() && !tokens_[at_ - 1].is("}")) {
                const std::string known = advice_for(first.spelling);
                expected("an operator or the end of the statement",
                         known.empty() ? "split statements with `;`, or with new lines in a YAML `|` block" : known);
            }
        }
        return all;
    }

    [[nodiscard]] bool at_separator() const {
        return peek().kind == Token::Kind::line_end || peek().kind == Token::Kind::end || peek().is(";") ||
               peek().is("}");
    }

    Syntax block() {
        skip_line_ends();
        expect("{", "the statements stand in braces, as in `if x > 0 { y = 1 }`");
        Syntax all = nested(&Parser::statements);
        expect("}");
        return all;
    }

    Syntax statement() {
        if (peek().is("if")) {
            return branch();
        }
        if (accept("let")) {
            Syntax node = named(Kind::let, name());
            expect("=", "give it a first value, as in `let x = 0`");
            return with(std::move(node), expression());
        }
        if (accept("for")) {
            if (peek().kind != Token::Kind::name || peek(1).spelling != "in") {
                expected("`NAME in LIST`", "write `for x in list { ... }` or `for i in range(n) { ... }`");
            }
            Syntax node = named(Kind::loop, take());
            ++at_;
            adopt(node, expression());
            return with(std::move(node), block());
        }
        if (peek().is("return")) {
            Syntax node = leaf(Kind::give, take());
            return at_separator() ? std::move(node) : with(std::move(node), expression());
        }
        return assignment();
    }

    Syntax branch() {
        Syntax node = leaf(Kind::branch, take());
        adopt(node, expression());
        adopt(node, block());
        continue_at("else");
        if (accept("else")) {
            adopt(node, peek().is("if") ? nested(&Parser::branch, limits::script_height) : block());
        }
        return node;
    }

    Syntax assignment() {
        Syntax target = expression();
        const Token& sign = peek();
        if (sign.kind != Token::Kind::symbol || !sign.spelling.ends_with('=')) {
            return target;
        }
        if (target.kind != Kind::name && target.kind != Kind::member && target.kind != Kind::index) {
            throw ScriptError(sign.offset, "only a variable, an attribute or a list's entry can be assigned",
                              advice_for("="));
        }
        Syntax node = leaf(Kind::assign, take());
        for (const Operator op : {Operator::add, Operator::subtract, Operator::multiply, Operator::divide}) {
            node.op = sign.spelling.starts_with(spelling(op)) ? op : node.op;
        }
        return with(std::move(node), std::move(target), expression());
    }

    Syntax expression() {
        Syntax value = either();
        if (!peek().is("if")) {
            return value;
        }
        Syntax node = leaf(Kind::choose, take());
        adopt(node, either());
        continue_at("else");
        expect("else", peek().is("{") ? "put a `;` before this `if`" : "write `a if condition else b`");
        return with(std::move(node), std::move(value), nested(&Parser::expression, limits::script_height));
    }

    [[nodiscard]] Operator operator_among(std::initializer_list<Operator> choices) const {
        const auto* found = std::ranges::find_if(choices, [&](Operator op) { return peek().is(spelling(op)); });
        return found == choices.end() ? Operator::none : *found;
    }

    Syntax left_to_right(std::initializer_list<Operator> choices, Rule operand) {
        Syntax left = (this->*operand)();
        while (true) {
            continue_at("and");
            continue_at("or");
            const Operator op = operator_among(choices);
            if (op == Operator::none) {
                return left;
            }
            Syntax node = leaf(Kind::binary, take(), op);
            left = with(std::move(node), std::move(left), (this->*operand)());
        }
    }

    Syntax either() { return left_to_right({Operator::either}, &Parser::both); }
    Syntax both() { return left_to_right({Operator::both}, &Parser::inversion); }
    Syntax sum() { return left_to_right({Operator::add, Operator::subtract}, &Parser::product); }
    Syntax product() { return left_to_right({Operator::multiply, Operator::divide, Operator::modulo}, &Parser::unary); }

    Syntax inversion() {
        skip_line_ends();
        if (!peek().is("not")) {
            return comparison();
        }
        Syntax node = leaf(Kind::invert, take());
        return with(std::move(node), nested(&Parser::inversion));
    }

    Syntax comparison() {
        const auto next = [this] {
            return operator_among({Operator::less, Operator::less_equal, Operator::greater, Operator::greater_equal,
                                   Operator::equal, Operator::not_equal});
        };
        Syntax first = sum();
        if (next() == Operator::none) {
            return first;
        }
        Syntax chain = with(leaf(Kind::chain, peek()), std::move(first));
        for (Operator op = next(); op != Operator::none; op = next()) {
            Syntax link = leaf(Kind::link, take(), op);
            adopt(chain, with(std::move(link), sum()));
        }
        if (chain.children.size() == 2) {
            Syntax link = std::move(chain.children[1]);
            chain.kind = Kind::binary;
            chain.op = link.op;
            chain.children[1] = std::move(link.children[0]);
        }
        return chain;
    }

    Syntax unary() {
        skip_line_ends();
        if (accept("+")) {
            return nested(&Parser::unary);
        }
        if (peek().is("-")) {
            Syntax node = leaf(Kind::negate, take());
            return with(std::move(node), nested(&Parser::unary));
        }
        Syntax base = postfix();
        if (!peek().is("^")) {
            return base;
        }
        Syntax node = leaf(Kind::binary, take(), Operator::power);
        return with(std::move(node), std::move(base), nested(&Parser::unary));
    }

    Syntax postfix() {
        Syntax value = primary();
        while (true) {
            if (accept(".")) {
                value = with(named(Kind::member, name()), std::move(value));
            } else if (peek().is("[")) {
                Syntax node = leaf(Kind::index, take());
                value = with(std::move(node), std::move(value), nested(&Parser::expression));
                expect("]");
            } else if (peek().is("(") && value.kind == Kind::member) {
                throw ScriptError(
                    peek().offset, fmt::format("`{}` is not a function", describe(value)),
                    fmt::format("leave out the brackets, or write `{}({})`", value.text, describe(value.children[0])));
            } else {
                return value;
            }
        }
    }

    Syntax primary() {
        const Token& token = peek();
        if (token.kind == Token::Kind::number) {
            return number();
        }
        if (token.kind == Token::Kind::date) {
            return named(Kind::date, take());
        }
        if (token.kind == Token::Kind::text) {
            Syntax node = leaf(Kind::text, take());
            node.text = unquote(token);
            return node;
        }
        if (token.kind == Token::Kind::name) {
            ++at_;
            return accept("(") ? entries(named(Kind::call, token), ")") : named(Kind::name, token);
        }
        if (accept("[")) {
            return entries(leaf(Kind::list, token), "]");
        }
        if (!accept("(")) {
            expected("a value");
        }
        Syntax inner = nested(&Parser::expression);
        expect(")");
        return inner;
    }

    Syntax number() {
        Syntax node = leaf(Kind::number, peek());
        node.number = take().number;
        if (peek().kind != Token::Kind::name) {
            return node;
        }
        node.kind = Kind::duration;
        node.unit_seconds = seconds_in(peek().spelling);
        if (node.unit_seconds == 0) {
            expected("an operator or a unit of time", "the units are s, min, h and d; to multiply, write `*`");
        }
        ++at_;
        if (peek().kind == Token::Kind::number) {
            expected("an operator", "add durations, as in `1 h + 30 min`");
        }
        return node;
    }

    /// The entries of a list or the arguments of a call, after the opening bracket.
    Syntax entries(Syntax node, std::string_view close) {
        while (!accept(close)) {
            if (node.kind == Kind::call && peek().kind == Token::Kind::name && peek(1).is("=")) {
                Syntax argument = named(Kind::named, take());
                ++at_;
                adopt(node, with(std::move(argument), nested(&Parser::expression)));
            } else {
                adopt(node, nested(&Parser::expression));
            }
            if (!accept(",") && !peek().is(close)) {
                expected(fmt::format("`,` or `{}`", close));
            }
        }
        return node;
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    int nesting_ = 0;
    int chained_ = 0;
};

}  // namespace

Syntax parse_script(std::string_view text) { return Parser(text).script(); }

}  // namespace sluice
