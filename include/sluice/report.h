// Results as text, JSON and CSV.
#pragma once

#include <sluice/element_type.h>
#include <sluice/replicate.h>

#include <functional>
#include <string>
#include <string_view>

namespace sluice {

/// Takes text a piece at a time, so that a large report is never in memory at once.
using TextSink = std::function<void(std::string_view)>;

/// The main figures on one screen, however large the model is.
void write_summary(const Model& model, const Outcome& outcome, const TextSink& sink);
/// For `ReplicateOptions::keep`: the results that `write_summary` reads.
bool summary_needs(const ElementType& type, std::string_view name);
/// Every result, one a line.
void write_list(const Model& model, const Outcome& outcome, const TextSink& sink);
/// What `sluice run --json` prints.
void write_json(const Model& model, const Outcome& outcome, const TextSink& sink);

/// Each writes the header now, and gives a callback for ReplicateOptions that writes the rows.
std::function<void(std::span<const RecordRow>)> records_csv(const Model& model, TextSink sink);
std::function<void(std::span<const TraceRow>)> trace_csv(const Model& model, TextSink sink);

/// The JSON Schema of a model file.
std::string model_schema(const std::vector<ElementType>& types = builtin_types());
/// The element reference, in Markdown.
std::string element_reference(const std::vector<ElementType>& types = builtin_types());

}  // namespace sluice
