// What it takes to get a report's figures again.
#pragma once

#include "report/html/page.h"

namespace sluice::html {

/// The last part of a path. A report leaves the machine, so it names no folders.
std::string file_name(std::string_view path);
/// `word`, quoted for a shell if it needs to be.
std::string shell_word(std::string_view word);

std::string command_for(const Model& model, const Outcome& outcome);
std::string command_for(const Model& model, const Sweep& sweep);
std::string command_for(const Model& model, const Optimum& optimum);
/// The command, the data files and the model's text.
void add_recipe(Page& page, const Model& model, const std::string& command);

}  // namespace sluice::html
