#pragma once

#include <sluice/experiment_report.h>

namespace sluice::html {

/// The elements and their connections, each with its main figure. None if nothing is connected.
std::optional<Chart> flow_chart(const Model& model, const Outcome& outcome);

}  // namespace sluice::html
