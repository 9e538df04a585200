// The functions that scripts can call. A feature adds its own with a FunctionGroup in a file of its own.
#pragma once

#include "script/builder.h"

#include <array>
#include <string>
#include <vector>

namespace sluice {

class Call;

struct Function {
    std::string_view name;
    /// `x` must be given and `x?` may be, by position or by name; `x...` takes any number more; `x=` is given by name.
    std::vector<std::string_view> parameters;
    std::string_view help;
    Operand (*compile)(Call& call);
    std::string_view group = {};  // NOLINT(readability-redundant-member-init): FunctionGroup fills it in

    /// As the manual and editors show it: `message(to, values..., [delay =])`.
    [[nodiscard]] std::string signature() const;
};

/// Adds functions to the table by being defined: `const FunctionGroup drawing("Drawing", drawing_functions);`.
struct FunctionGroup {
    FunctionGroup(std::string_view its_title, std::vector<Function> (*its_functions)()) noexcept;

    std::string_view title;
    std::vector<Function> (*functions)();
    const FunctionGroup* next;
};

/// All of them, in order of name.
const std::vector<Function>& script_functions();
const Function* find_function(std::string_view name);

/// What a plain function gets when it runs.
struct Arguments {
    std::array<double, 4> values;
    const Where& where;
    double scratch;  ///< A function that gives a list refills this one.

    double operator[](size_t i) const { return values[i]; }
    [[nodiscard]] const std::vector<double>& list(size_t i) const { return where.list(values[i]); }
    [[nodiscard]] std::vector<double>& result() const { return where.run().values().list_of(scratch); }
};

/// One call being compiled. Its arguments are counted as the function lists its parameters.
class Call {
public:
    /// Matches the arguments to the parameters, or throws.
    Call(Builder& its_builder, const Function& its_function, const Syntax& its_node);

    Builder& builder;
    const Function& function;
    const Syntax& node;

    /// Null if it is not given.
    [[nodiscard]] const Syntax* argument(size_t i) const { return given_[i]; }
    /// The arguments that `x...` took.
    [[nodiscard]] const std::vector<const Syntax*>& rest() const { return rest_; }
    Operand value(size_t i) { return builder.value(*given_[i]); }
    Operand as(Type type, size_t i) { return builder.as(type, value(i)); }
    Operand number(size_t i) { return as(Type::number, i); }
    Operand number_or(size_t i, double otherwise) {
        return given_[i] != nullptr ? number(i) : builder.constant(otherwise);
    }
    /// The value of an argument that must be known at load.
    double known(Type type, size_t i);
    Where where() { return builder.where(node.offset); }

    /// For a function that changes something: refuses the call where scripts may not.
    void acts();
    /// For a draw: the same, and gives the key of its stream.
    uint64_t draws();

    [[nodiscard]] Operand result(const Op* op, Type type) const {
        return {.op = op, .type = type, .offset = node.offset};
    }
    /// The call as `compute(arguments)`, which may depend on nothing else. It is worked out now if they are known.
    Operand plain(Type type, const std::vector<Operand>& arguments, double (*compute)(const Arguments&));

private:
    [[noreturn]] void refuse(uint32_t offset, const std::string& cause) const;
    void take_named(const Syntax& argument);

    std::vector<const Syntax*> given_;
    std::vector<const Syntax*> rest_;
};

}  // namespace sluice
