// A script as written: the tree that the parser builds once and the compiler reads for every run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sluice {

/// A mistake in a script, found while parsing or compiling it.
class ScriptError : public std::runtime_error {
public:
    ScriptError(std::size_t at, const std::string& cause, std::string likely_fix = {})
        : std::runtime_error(cause), offset(at), fix(std::move(likely_fix)) {}

    std::size_t offset;  // bytes from the start of the script's text
    std::string fix;
};

enum class Operator : std::uint8_t {
    none,
    add,
    subtract,
    multiply,
    divide,
    modulo,
    power,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    both,
    either,
};

inline bool is_comparison(Operator op) { return op >= Operator::less && op <= Operator::not_equal; }

/// The operator as a script spells it.
std::string_view spelling(Operator op);

struct Syntax {
    enum class Kind : std::uint8_t {
        number,    // `number`
        duration,  // `number` units, each `unit_seconds` long
        date,      // `text`
        text,      // `text`
        list,      // children: the entries
        name,      // `text`
        member,    // children[0].`text`
        index,     // children[0][children[1]]
        call,      // `text`(children...)
        named,     // the argument `text` = children[0]
        negate,    // -children[0]
        invert,    // not children[0]
        binary,    // children[0] `op` children[1]
        chain,     // children[0], then one `link` for each comparison of a < b < c
        link,      // `op` children[0]
        choose,    // children: condition, value if true, value if false
        block,     // children: the statements
        assign,    // children[0] `op`= children[1]; `op` is none for a plain =
        let,       // let `text` = children[0]
        branch,    // children: condition, block, and perhaps what follows `else`
        loop,      // for `text` in children[0] children[1]
        give,      // return, with at most one child
    };

    Kind kind = Kind::block;
    Operator op = Operator::none;
    std::uint16_t height = 1;
    std::uint32_t offset = 0;  // of the token that best stands for this node
    double number = 0;
    double unit_seconds = 0;
    std::string text;
    std::vector<Syntax> children;
};

/// Parses a whole script. A script of one statement is that statement; any other is a block. Throws ScriptError.
Syntax parse_script(std::string_view text);

/// A name, member or index chain as written, such as `cell[i].line`, for messages.
std::string describe(const Syntax& node);

/// Whether scripts can use `text` as a name: it is spelt like one and is not a keyword.
bool is_script_name(std::string_view text);

}  // namespace sluice
