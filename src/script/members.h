// What follows the dot after an element: its figures, and in outputs its results.
#pragma once

#include "script/assignments.h"

#include <string>

namespace sluice {

/// The members and indices that follow a name, in order.
using Steps = std::span<const Syntax* const>;

// Each takes from the front of `steps` what it uses. With an `assignment`, that is made if no step is left.

/// The figure of `element` that the most steps spell, if any do.
std::optional<Operand> find_figure(Builder& builder, Element& element, Steps& steps, const Destination* assignment);
/// A figure of the element that `element` gives during the run.
Operand picked_figure(Builder& builder, const Operand& element, Steps& steps, const Destination* assignment);
[[noreturn]] void refuse_figure(Builder& builder, Element& element, Steps steps);
std::vector<std::string> figure_names(Element& element);

/// The result of `element` that all the steps spell, if there is one.
std::optional<Operand> find_result(Builder& builder, Element& element, Steps steps);
/// The same for a tally, where `name` starts the tally's name.
std::optional<Operand> find_tally_result(Builder& builder, const Syntax& name, Steps steps);
std::vector<std::string> result_names(Element& element);

/// The first `count` steps as a name with dots, or "" if one of them is an index.
std::string dotted_name(Steps steps, size_t count);

}  // namespace sluice
