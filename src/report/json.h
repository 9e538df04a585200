// Pieces of JSON for reports too large to build as a tree.
#pragma once

#include <sluice/experiment.h>

#include "report/text_buffer.h"

namespace sluice {

void put_json_text(TextBuffer& out, std::string_view text);
/// `null` for what JSON cannot hold: an undefined or infinite value.
void put_json_number(TextBuffer& out, double value);
/// The same as text of its own, for the small parts of a report.
std::string json_text(std::string_view text);
std::string json_number(double value);
std::string json_estimate(Estimate estimate);
std::string json_parameters(std::span<const Assignment> parameters);
/// The object that maps each result's name to its mean and half-width. `indent` is that of the line it starts on.
void put_json_results(TextBuffer& out, const Outcome& outcome, std::string_view indent);

}  // namespace sluice
