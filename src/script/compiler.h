// Turns the scripts of a model into ops that are bound to one Run.
#pragma once

#include <sluice/document.h>
#include <sluice/expr.h>

#include "script/scope.h"

#include <memory>
#include <optional>
#include <string_view>

namespace sluice {

struct Program;

/// Where in the model a script stands.
struct Site {
    const Scope& scope;
    Element* self = nullptr;  ///< Null outside any element.
    uint64_t stream_key = 0;  ///< Each draw's key comes from this and its position among the script's draws.
};

/// One for each Run, while that loads. Nothing here throws: mistakes go to the Diagnostics, at their place.
class Compiler {
public:
    Compiler(Run& run, Diagnostics& diagnostics);
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler();

    /// `source` is a scalar, or a YAML list of them, which is a list. Its text must outlive the Run, whose failures
    /// point into it. The result is empty after a mistake.
    Expr compile(const Node& source, const Site& site, const Use& use);

    enum class Want : uint8_t {
        number,
        any,
        any_or_word,  ///< A bare word that names nothing is text.
    };
    /// The value of `source`, which must be known at load; none after a mistake.
    std::optional<double> constant(const Node& source, const Site& site, Want want);

    /// The slot of an item attribute that something other than a script sets.
    uint32_t provide_attribute(std::string_view name);

    /// After the last script and before `Run::seal`: checks what needs them all, such as attributes that none sets.
    void finish();

private:
    std::unique_ptr<Program> program_;
};

/// Whether scripts give `name` a meaning of their own, as with `now` or `if`, so that a model cannot declare it.
bool is_reserved_name(std::string_view name);

}  // namespace sluice
