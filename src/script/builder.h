// Compiles one script. Built-in functions use it too, through Call.
#pragma once

#include <sluice/outline.h>

#include "script/compiler.h"
#include "script/operand.h"
#include "script/program.h"
#include "script/where.h"

#include <deque>
#include <optional>
#include <vector>

namespace sluice {

class ListPool;

/// A name that `let` or `for` made.
struct Local {
    std::string_view name;
    double* cell;  ///< Its value; then, while a range is worked out, its highest value.
    Pace pace = Pace::still;
    std::span<const Symbol> among;  ///< If not empty, it stands for one of these, and the value is its position.
};

/// Mistakes are thrown as ScriptError, or as ScriptFailure by an op that is run at load, at an offset in `source()`.
class Builder {
public:
    /// A script compiled `at_load` must have its value before the run.
    Builder(Program& its_program, const Site& its_site, const Use& its_use, bool at_load)
        : program(its_program),
          run(its_program.run),
          site(its_site),
          use(its_use),
          at_load_(at_load),
          scope_(&site.scope) {}

    Program& program;
    Run& run;
    const Site& site;
    const Use& use;

    /// Compiles all of a scalar, or a YAML list of them.
    Operand build(const Node& node);
    /// Compiles a Symbol::Kind::formula in place of `name`.
    Operand build_formula(const Symbol& formula, const Syntax& name);
    [[nodiscard]] const Scope& scope() const { return *scope_; }
    /// What it has found that the script depends on.
    [[nodiscard]] const Reads* reads();
    /// The structure of the script that compiled to `whole`. Only with `Use::outline`.
    [[nodiscard]] Outline outline(const Op& whole) const;
    [[nodiscard]] const Node& source() const { return source_; }
    /// The same as `operand`, worked out now.
    Operand fold(const Operand& operand);

    // Expressions.

    /// May be of Type::nothing.
    Operand expression(const Syntax& node) { return use.outline != nullptr ? outlined(node) : expression_alone(node); }
    Operand value(const Syntax& node);
    Operand number(const Syntax& node) { return as(Type::number, value(node)); }
    Operand condition(const Syntax& node) { return as(Type::truth, value(node)); }
    /// `operand` as that type: checked now if its type is known, else during the run.
    Operand as(Type type, const Operand& operand);
    /// Only the check that can be made now, for ops that make the other themselves.
    void expect(Type type, const Operand& operand) const;
    /// Refuses a continuous value in a watched script, where `what` could not be followed exactly.
    void expect_steady(const Operand& operand, std::string_view what) const;
    Operand constant(double value, uint32_t offset = 0);
    /// Reads `*slot`.
    Operand load(const double* slot, Type type, uint32_t offset);
    Operand list(const std::vector<Operand>& entries, uint32_t offset);
    /// `options[index]`, evaluating only that one.
    Operand select(const Operand& index, const std::vector<Operand>& options);
    Operand entry(const Operand& list, const Operand& index);

    /// Compiles a part that a constant condition rules out if `dead`. Its names are checked, but not its values.
    template <class Compile>
    Operand unless_dead(bool dead, Compile compile) {
        dead_ += dead ? 1 : 0;
        const Operand result = compile();
        dead_ -= dead ? 1 : 0;
        return result;
    }
    [[nodiscard]] bool dead() const { return dead_ > 0; }

    // What ops are made of.

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        return run.arena().make<T>(std::forward<Arguments>(arguments)...);
    }
    template <class T>
    std::span<T> keep(const std::vector<T>& items) {
        T* kept = run.arena().make_array<T>(items.size());
        std::copy(items.begin(), items.end(), kept);
        return {kept, items.size()};
    }
    std::span<const Op* const> keep_ops(std::span<const Operand> operands);
    Where where(uint32_t offset);
    ListPool& lists();
    /// A list for an op to refill with its result.
    double scratch_list();

    // What the script does. Each refuses what its use does not allow; `what` is how a message names it.

    void note_read(uint32_t offset, std::string_view what);
    void note_effect(uint32_t offset, std::string_view what);
    /// Gives the key of the draw's stream.
    uint64_t note_draw(uint32_t offset, std::string_view what);
    /// It adds to a picture.
    void note_mark() { ++effects_; }
    void note_item(uint32_t offset);
    void note_topic(Topic& topic);
    void note_figure(Element& element, const Figure& figure);
    /// `count` more reads of the clock, or fewer once they are found to repeat every `period`.
    void note_clock(int32_t count, Tick period = 0);
    /// `test` accounts for `count` reads of the clock, and changes at most twice.
    void note_threshold(int32_t count, const Op* test);
    void note_outside() { reads_.outside = true; }
    void note_repeats() { reads_.repeats = true; }
    /// Adds a place to those that need `name`, for `Compiler::finish`.
    void note_need(Program::Needs& needs, std::string_view name, uint32_t offset);
    /// Rises with each draw or effect.
    [[nodiscard]] uint32_t effects() const { return effects_; }
    [[nodiscard]] uint32_t draws() const { return draws_; }
    /// Whether the whole script is one call, which goes to a Duration.
    [[nodiscard]] bool is_whole_duration(const Syntax& call) const { return use.duration && whole_ && &call == root_; }

    // Names made by the script.

    std::vector<Local> locals;  ///< Those in reach, innermost last.
    [[nodiscard]] Local* find_local(std::string_view name);
    double* new_cell();
    [[nodiscard]] const std::vector<double*>& cells() const { return cells_; }

private:
    Operand build_scalar(const Node& node);
    Operand expression_alone(const Syntax& node);
    Operand outlined(const Syntax& node);
    void note_meaning(uint64_t part);

    bool at_load_;
    const Scope* scope_;
    int formulas_ = 0;  // Being compiled inside one another.
    size_t formula_bytes_ = 0;
    bool whole_ = true;     // The text at hand is all of the script.
    bool depends_ = false;  // On anything but constants.
    int dead_ = 0;
    uint32_t draws_ = 0;
    uint32_t effects_ = 0;
    int32_t clock_reads_ = 0;
    Reads reads_;
    std::vector<Topic*> topics_;
    std::string meaning_;  // Of a watched script: its text, and what each name in it stands for.
    std::vector<const Motion*> motions_;
    std::vector<const Op*> thresholds_;
    std::vector<double*> cells_;
    std::vector<Outline> outlines_;  // The parts so far of the expression being compiled.
    Node source_;
    const Syntax* root_ = nullptr;
    const Origin* origin_ = nullptr;
};

/// The type of something that is one or the other.
Type either_type(Type a, Type b);

// The parts of the compiler, each in the file named.

/// statements.cpp
Operand compile_script(Builder& builder, const Syntax& root, const Use& use);
/// assignments.cpp: `cell = value`, for a `let`. It gives the value if `pass_on`.
Operand store_local(Builder& builder, double* cell, const Operand& value, bool pass_on = false);

/// arithmetic.cpp: any operator but `and` and `or`.
Operand compile_binary(Builder& builder, Operator op, const Operand& left, const Operand& right, uint32_t offset);
/// logic.cpp: `and`, `or`, `not`, chains of comparisons and `a if c else b`.
Operand compile_logic(Builder& builder, const Syntax& node);
/// names.cpp: a name with its members and indices.
Operand compile_path(Builder& builder, const Syntax& node);
Operand compile_assignment(Builder& builder, const Syntax& node);

/// What a path stands for, if it names a part of the model with no choice left to the run.
Symbol find_symbol(Builder& builder, const Syntax& node);
/// functions.cpp
Operand compile_call(Builder& builder, const Syntax& node);

}  // namespace sluice
