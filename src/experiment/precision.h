// Adding replications until the intervals are narrow enough.
#pragma once

#include <sluice/replicate.h>

namespace sluice {

/// With fewer, a variance that is low by chance would end the job too soon, and the intervals would miss too often.
constexpr uint64_t fewest_for_precision = 20;

/// Reads `1%`, `0.5` or `NAME=1%`. With no name, `result` is empty.
Precision parse_precision(std::string_view text);
/// Gives a precision that names no result to each of `only`, or else to the model's main results; and makes sure that
/// what is named is collected.
void name_precise_results(const Model& model, ReplicateOptions& options);
/// How many replications to have in all before looking again: those so far, if they are enough.
uint64_t replications_needed(const Outcome& so_far, const ReplicateOptions& options);
/// Adds a warning for what falls short.
void warn_if_imprecise(Outcome& outcome, const ReplicateOptions& options);

}  // namespace sluice
