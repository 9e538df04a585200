#include "script/syntax.h"

#include <fmt/core.h>

#include <array>

namespace sluice {

std::string_view spelling(Operator op) {
    static constexpr std::array<std::string_view, 15> spellings{"",   "+", "-",  "*",  "/",  "%",   "^", "<",
                                                                "<=", ">", ">=", "==", "!=", "and", "or"};
    return spellings.at(static_cast<std::size_t>(op));
}

std::string describe(const Syntax& node) {
    switch (node.kind) {
        case Syntax::Kind::number: return fmt::format("{}", node.number);
        case Syntax::Kind::text: return fmt::format("\"{}\"", node.text);
        case Syntax::Kind::name: return node.text;
        case Syntax::Kind::member: return describe(node.children[0]) + "." + node.text;
        case Syntax::Kind::index: return describe(node.children[0]) + "[" + describe(node.children[1]) + "]";
        case Syntax::Kind::call: return node.text + "(...)";
        case Syntax::Kind::list: return "[...]";
        default: return "...";
    }
}

}  // namespace sluice
