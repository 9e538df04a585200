#include "experiment/descent.h"

#include <nlopt.h>

#include <cmath>

#include "base/text.h"

namespace sluice {
namespace {

/// Moves the continuous factors only.
class SmoothDescent {
public:
    SmoothDescent(TrialLog& log, const Workforce& crew, const Verdict& start, Descent method, double spread)
        : log_(log), crew_(crew), start_(start), best_(start), method_(method), spread_(spread) {
        for (size_t i = 0; i < start.point.size(); ++i) {
            if (log.space().factors()[i].continuous()) axes_.push_back(i);
        }
    }

    Verdict run() {
        if (axes_.empty() || start_.failure) return start_;
        const bool with_limits = method_ == Descent::modelled && log_.space().constrained();
        const nlopt_algorithm algorithm = method_ == Descent::simplex ? NLOPT_LN_NELDERMEAD
                                          : with_limits               ? NLOPT_LN_COBYLA
                                                                      : NLOPT_LN_BOBYQA;
        const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> solver(nlopt_create(algorithm, axes_.size()),
                                                                            nlopt_destroy);
        solver_ = solver.get();
        if (solver_ == nullptr) throw std::bad_alloc();
        nlopt_set_lower_bounds1(solver_, 0);
        nlopt_set_upper_bounds1(solver_, 1);
        nlopt_set_initial_step1(solver_, method_ == Descent::simplex ? 0.05 : 0.12);
        // Closer in, a random model shows only the bumps of its own sample.
        nlopt_set_xtol_abs1(solver_, log_.space().random() ? 2e-3 : with_limits ? 1e-6 : 1e-5);
        // Repeated points cost no budget, so the budget alone would not end a solver that goes round in circles.
        nlopt_set_maxeval(solver_, static_cast<int>(2 * log_.left() + 10));
        nlopt_set_min_objective(solver_, cost_at, this);
        if (with_limits) nlopt_add_inequality_mconstraint(solver_, start_.excesses.size(), excesses_at, this, nullptr);

        std::vector<double> place;
        for (const size_t axis : axes_) place.push_back(start_.point[axis]);
        double cost = 0;
        nlopt_optimize(solver_, place.data(), &cost);  // However it ends, the best point seen is what counts.
        if (stop_) std::rethrow_exception(stop_);
        return best_;
    }

private:
    /// An exception must not pass through NLopt, which is C.
    Verdict verdict_at(const double* place) noexcept {
        try {
            if (stop_) return {};
            SearchPoint point = start_.point;
            for (size_t i = 0; i < axes_.size(); ++i) {
                if (!std::isnan(place[i])) point[axes_[i]] = std::clamp(place[i], 0.0, 1.0);
            }
            Verdict verdict = log_.judge(point, crew_);
            if (verdict.beats(best_)) best_ = verdict;
            return verdict;
        } catch (...) {
            stop_ = std::current_exception();
            nlopt_force_stop(solver_);
            return {};
        }
    }

    static double cost_at(unsigned /*size*/, const double* place, double* /*gradient*/, void* data) {
        auto& self = *static_cast<SmoothDescent*>(data);
        const Verdict verdict = self.verdict_at(place);
        const double cost = (verdict.cost - self.start_.cost) / self.spread_;
        if (self.method_ == Descent::simplex)
            return verdict.violation > 0 ? 1e30 * (1 + std::min(verdict.violation, 1e30)) : cost;
        // A failure counts as a little worse than anything seen: a huge cost would wreck the local model.
        if (!std::isfinite(cost)) return self.worst_ + 0.1;
        self.worst_ = std::max(self.worst_, cost);
        return cost;
    }

    static void excesses_at(unsigned count, double* excesses, unsigned /*size*/, const double* place,
                            double* /*gradient*/, void* data) {
        const Verdict verdict = static_cast<SmoothDescent*>(data)->verdict_at(place);
        // COBYLA may close in from outside, so it aims just inside.
        constexpr double margin = 1e-6;
        for (size_t i = 0; i < count; ++i) {
            excesses[i] = i < verdict.excesses.size() ? std::asinh(verdict.excesses[i]) + margin : 1;
        }
    }

    TrialLog& log_;
    const Workforce& crew_;
    const Verdict start_;
    Verdict best_;
    Descent method_;
    double spread_;
    double worst_ = 0;
    std::vector<size_t> axes_;
    nlopt_opt solver_ = nullptr;
    std::exception_ptr stop_;
};

/// The points one stride away along one axis. A stride is a share of the axis, and at least one level.
std::vector<SearchPoint> neighbours_of(const SearchPoint& point, const std::vector<Factor>& factors, double stride) {
    std::vector<SearchPoint> neighbours;
    for (size_t axis = 0; axis < point.size(); ++axis) {
        const Factor& factor = factors[axis];
        const auto levels = static_cast<double>(factor.count);
        const auto add = [&](double level) {
            if (level >= 0 && level < levels && level != point[axis]) neighbours.emplace_back(point)[axis] = level;
        };
        if (!factor.list.empty() && !parse_number(factor.list.front())) {
            // Words have no order, so each is as near as any other.
            for (size_t level = 0; level < factor.count; ++level) add(static_cast<double>(level));
        } else if (!factor.continuous()) {
            const double step = std::max(1.0, std::floor(stride * levels));
            add(std::max(point[axis] - step, 0.0));
            add(std::min(point[axis] + step, levels - 1));
        }
    }
    return neighbours;
}

/// Moves the other factors, with shorter and shorter strides. Before shortening it tries two at once, which is how
/// one resource is traded for another along a limit.
Verdict walk_levels(TrialLog& log, const Workforce& crew, Verdict best) {
    const std::vector<Factor>& factors = log.space().factors();
    const auto most_levels = static_cast<double>(std::ranges::max(factors, {}, &Factor::count).count);
    const auto improves = [&](std::vector<SearchPoint> points) {
        points.insert(points.begin(), best.point);
        const Verdict found = log.best_of(points, crew);
        if (!found.beats(best)) return false;
        best = found;
        return true;
    };
    for (double stride = 0.125;;) {
        const std::vector<SearchPoint> near = neighbours_of(best.point, factors, stride);
        if (improves(near)) continue;
        std::vector<SearchPoint> further;
        for (const SearchPoint& point : near)
            std::ranges::move(neighbours_of(point, factors, stride), std::back_inserter(further));
        if (improves(further)) continue;
        if (stride * most_levels < 2) return best;
        stride /= 2;
    }
}

}  // namespace

Verdict descend(TrialLog& log, const Workforce& crew, const Verdict& start, Descent method, double spread) {
    const auto smooth = [&](const Verdict& from) { return SmoothDescent(log, crew, from, method, spread).run(); };
    Verdict best = smooth(walk_levels(log, crew, start));
    for (bool moved = true; moved;) {
        const Verdict walked = walk_levels(log, crew, best);
        moved = walked.beats(best);
        if (moved) {
            best = smooth(walked);
            continue;
        }
        // Another level may be better only once the continuous factors have been suited to it.
        for (const SearchPoint& point : neighbours_of(best.point, log.space().factors(), 0)) {
            const Verdict found = smooth(log.judge(point, crew));
            moved = found.beats(best);
            if (moved) {
                best = found;
                break;
            }
        }
    }
    return best;
}

}  // namespace sluice
