// Sweeps, searches and fits as text, JSON and CSV; and these and plain runs as charts and as a web page.
#pragma once

#include <sluice/experiment.h>
#include <sluice/fit.h>
#include <sluice/report.h>

namespace sluice {

void write_summary(const Model& model, const Sweep& sweep, const TextSink& sink);
void write_json(const Model& model, const Sweep& sweep, const TextSink& sink);
/// A row for each scenario, with each result's mean and half-width.
void write_csv(const Sweep& sweep, const TextSink& sink);

void write_summary(const Optimum& optimum, const TextSink& sink);
void write_json(const Optimum& optimum, const TextSink& sink);

void write_summary(const DistributionFit& fit, const TextSink& sink);
void write_json(const DistributionFit& fit, const TextSink& sink);
void write_summary(const ArrivalFit& fit, const TextSink& sink);
void write_json(const ArrivalFit& fit, const TextSink& sink);

struct Chart {
    /// `flow`, `states`, `waiting`, `histogram`, `curve`, `hydrograph`, `scenarios`, `search`, `trials`, `fit` or
    /// `arrivals`.
    std::string kind;
    std::string title;  ///< Plain text, as is the note.
    std::string note;
    /// One `<svg>` element that needs no script, style sheet or other file.
    std::string svg;
};

/// Histograms, curves and hydrographs need an outcome that was made with `ReplicateOptions::charts`.
std::vector<Chart> charts_of(const Model& model, const Outcome& outcome);
std::vector<Chart> charts_of(const Sweep& sweep);
/// Those of the search. The winner's own are `charts_of(*optimum.model, optimum.outcome)`.
std::vector<Chart> charts_of(const Optimum& optimum);
std::vector<Chart> charts_of(const DistributionFit& fit);
std::vector<Chart> charts_of(const ArrivalFit& fit);

/// One page that needs no script and no other file.
void write_html(const Model& model, const Outcome& outcome, const TextSink& sink);
void write_html(const Model& model, const Sweep& sweep, const TextSink& sink);
void write_html(const Model& model, const Optimum& optimum, const TextSink& sink);
void write_html(const DistributionFit& fit, const TextSink& sink);
void write_html(const ArrivalFit& fit, const TextSink& sink);

}  // namespace sluice
