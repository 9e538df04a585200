// What the scripts of one Run share while it loads.
#pragma once

#include <sluice/figures.h>
#include <sluice/run.h>

#include "script/operand.h"
#include "script/syntax.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

namespace sluice {

struct Program {
    Program(Run& its_run, Diagnostics& its_diagnostics)
        : run(its_run), diagnostics(its_diagnostics), file(run.arena().make<std::string>(diagnostics.file())) {}

    Run& run;
    Diagnostics& diagnostics;
    const std::string* file;

    // Large models repeat a few scripts and numbers many times.
    std::unordered_map<std::string_view, Syntax> parsed;
    std::unordered_map<uint64_t, Operand> constants;
    std::unordered_map<std::string, const Reads*> reads_by_meaning;
    /// One figure of every element, by `Element::index`, for scripts that pick the element during the run.
    std::map<std::string, std::span<const Figure>, std::less<>> figure_tables;

    /// The places that need something which a later script may yet provide, by its name.
    using Needs = std::map<std::string, std::vector<Place>, std::less<>>;
    Needs attributes_read;
    Needs states_named;
    std::set<std::string, std::less<>> attributes_set;
    bool scripts_failed = false;  ///< So some attributes may be set by what did not compile.
    bool any_state = false;       ///< A reason for a stop is only known during the run.
    bool makes_lists = false;
    bool items_may_hold_lists = false;
};

}  // namespace sluice
