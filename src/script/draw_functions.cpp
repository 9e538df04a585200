// Draws from distributions. Each call in a model has a stream of its own.
#include "script/functions.h"
#include "script/interval.h"

#include <fmt/format.h>

#include <algorithm>

namespace sluice {
namespace {

using Parameters = std::array<double, 3>;

struct Distribution {
    size_t count;  // Of its parameters.
    std::string_view needs;
    bool (*suits)(const Parameters&);
    double (*sample)(Stream&, const Parameters&);
};

bool finite(double x) { return std::abs(x) < infinite; }
bool not_negative(double x) { return x >= 0 && x < infinite; }
bool positive(double x) { return x > 0 && x < infinite; }
bool shape_and_scale(const Parameters& p) { return positive(p[0]) && not_negative(p[1]); }

// The mean of an exponential may be infinite, so that a rate of 0 can mean never.
constexpr Distribution exponential_law{
    1, "a mean of 0 or more", [](const Parameters& p) { return p[0] >= 0; },
    [](Stream& stream, const Parameters& p) { return draw::exponential(stream, p[0]); }};
constexpr Distribution uniform_law{
    2, "low <= high", [](const Parameters& p) { return not_negative(p[1] - p[0]); },
    [](Stream& stream, const Parameters& p) { return draw::uniform(stream, p[0], p[1]); }};
constexpr Distribution triangular_law{
    3, "low <= mode <= high",
    [](const Parameters& p) { return not_negative(p[1] - p[0]) && not_negative(p[2] - p[1]); },
    [](Stream& stream, const Parameters& p) { return draw::triangular(stream, p[0], p[1], p[2]); }};
constexpr Distribution normal_law{2, "a finite mean and an sd of 0 or more",
                                  [](const Parameters& p) { return finite(p[0]) && not_negative(p[1]); },
                                  [](Stream& stream, const Parameters& p) { return draw::normal(stream, p[0], p[1]); }};
constexpr Distribution lognormal_law{
    2, "the mean (above 0) and sd (0 or more) of the variable itself",
    [](const Parameters& p) { return shape_and_scale(p) || (p[0] == 0 && p[1] == 0); },
    [](Stream& stream, const Parameters& p) { return draw::lognormal(stream, p[0], p[1]); }};
constexpr Distribution erlang_law{2, "a whole k of 1 or more and a mean of 0 or more",
                                  [](const Parameters& p) { return shape_and_scale(p) && p[0] == std::floor(p[0]); },
                                  [](Stream& stream, const Parameters& p) { return draw::erlang(stream, p[0], p[1]); }};
constexpr Distribution gamma_law{2, "a shape above 0 and a scale of 0 or more", shape_and_scale,
                                 [](Stream& stream, const Parameters& p) { return draw::gamma(stream, p[0], p[1]); }};
constexpr Distribution weibull_law{
    2, "a shape above 0 and a scale of 0 or more", shape_and_scale,
    [](Stream& stream, const Parameters& p) { return draw::weibull(stream, p[0], p[1]); }};
constexpr Distribution beta_law{2, "a and b above 0",
                                [](const Parameters& p) { return positive(p[0]) && positive(p[1]); },
                                [](Stream& stream, const Parameters& p) { return draw::beta(stream, p[0], p[1]); }};
constexpr Distribution poisson_law{1, "a mean from 0 to 1e15",
                                   [](const Parameters& p) { return p[0] >= 0 && p[0] <= 1e15; },
                                   [](Stream& stream, const Parameters& p) { return draw::poisson(stream, p[0]); }};
constexpr Distribution bernoulli_law{1, "a probability from 0 to 1",
                                     [](const Parameters& p) { return p[0] >= 0 && p[0] <= 1; },
                                     [](Stream& stream, const Parameters& p) { return draw::bernoulli(stream, p[0]); }};

[[noreturn]] void refuse_parameters(const Function& function, const Distribution& law, const Parameters& p,
                                    const Where& where) {
    where.fail(fmt::format("{}({}) cannot be drawn", function.name, fmt::join(std::span(p).first(law.count), ", ")),
               fmt::format("it needs {}", law.needs));
}

/// A draw whose parameters were checked at load.
template <class Sample>
struct FixedDrawOp final : Op {
    explicit FixedDrawOp(Sample its_sample) : sample(its_sample) {}
    double eval(Frame& /*frame*/) const override { return sample(stream); }

    mutable Stream stream;
    Sample sample;
};

/// A bare exponential that its Duration makes, with a stream of its own.
class HandedOverOp final : public Op {
public:
    explicit HandedOverOp(Exponential draw) : draw_(draw) {}
    double eval(Frame& /*frame*/) const override {
        throw RunError("a script compiled for a Duration was run without it");
    }
    [[nodiscard]] std::optional<Exponential> exponential() const override { return draw_; }

private:
    Exponential draw_;
};

class DrawOp final : public Op {
public:
    /// `arguments` are the parameters, and then the two bounds if it is truncated.
    DrawOp(const Function& function, const Distribution& law, std::span<const Op* const> arguments, Where where)
        : function_(function), law_(law), arguments_(arguments), where_(where) {}

    double eval(Frame& frame) const override {
        Parameters p{};
        for (size_t i = 0; i < law_.count; ++i) {
            p[i] = arguments_[i]->eval(frame);
        }
        if (!law_.suits(p)) [[unlikely]] {
            refuse_parameters(function_, law_, p, where_);
        }
        return arguments_.size() == law_.count ? law_.sample(stream, p) : truncated(frame, p);
    }

    mutable Stream stream;

private:
    /// Drawing again keeps the shape between the bounds, where clipping would heap values on them.
    double truncated(Frame& frame, const Parameters& p) const {
        constexpr int most_tries = 1'000'000;
        const double low = arguments_[law_.count]->eval(frame);
        const double high = arguments_[law_.count + 1]->eval(frame);
        for (int tries = 0; tries < most_tries && low <= high; ++tries) {
            const double value = law_.sample(stream, p);
            if (value >= low && value <= high) {
                return value;
            }
        }
        where_.fail(fmt::format("{}() hardly ever lies between min = {} and max = {}", function_.name, low, high),
                    "widen the bounds, or check their units");
    }

    const Function& function_;
    const Distribution& law_;
    std::span<const Op* const> arguments_;
    Where where_;
};

template <class Made, class... Parts>
Operand with_stream(Call& call, uint64_t key, const Parts&... parts) {
    auto* op = call.builder.make<Made>(parts...);
    call.builder.run.add_stream(op->stream, key);
    return call.result(op, Type::number);
}

template <const Distribution& law>
Operand fixed_draw(Call& call, uint64_t key, const Parameters& p) {
    if constexpr (&law == &lognormal_law) {
        return with_stream<FixedDrawOp<draw::Lognormal>>(call, key, draw::Lognormal(p[0], p[1]));
    }
    if (&law == &exponential_law && positive(p[0]) && call.builder.is_whole_duration(call.node)) {
        return call.result(call.builder.make<HandedOverOp>(Op::Exponential{p[0], key}), Type::number);
    }
    const auto sample = [p](Stream& stream) { return law.sample(stream, p); };
    return with_stream<FixedDrawOp<decltype(sample)>>(call, key, sample);
}

Operand compile_draw(Call& call, const Distribution& law, Operand (*fixed)(Call&, uint64_t, const Parameters&)) {
    const uint64_t key = call.draws();
    std::vector<Operand> arguments;
    Parameters p{};
    for (size_t i = 0; i < law.count; ++i) {
        arguments.push_back(call.number(i));
        p[i] = arguments[i].known ? arguments[i].value() : 0;
    }
    const bool known = std::ranges::all_of(arguments, &Operand::known);
    if (known && !law.suits(p) && !call.builder.dead()) {
        refuse_parameters(call.function, law, p, call.where());
    }
    if (call.node.children.size() > law.count) {
        const Operand low = arguments.emplace_back(call.number_or(law.count, -infinite));
        const Operand high = arguments.emplace_back(call.number_or(law.count + 1, infinite));
        if (low.known && high.known && !(low.value() <= high.value())) {
            throw ScriptError(low.offset, "`min` is above `max`");
        }
    } else if (known) {
        return fixed(call, key, p);
    }
    return with_stream<DrawOp>(call, key, call.function, law, call.builder.keep_ops(arguments), call.where());
}

template <const Distribution& law>
Operand drawn(Call& call) {
    return compile_draw(call, law, fixed_draw<law>);
}

std::vector<Function> draw_functions() {
    return {
        {"exponential", {"mean", "min=", "max="}, "Time between independent events.", drawn<exponential_law>},
        {"uniform", {"low", "high"}, "Any number from low to high, all equally likely.", drawn<uniform_law>},
        {"triangular",
         {"low", "mode", "high", "min=", "max="},
         "From low to high, most often near mode.",
         drawn<triangular_law>},
        {"normal",
         {"mean", "sd", "min=", "max="},
         "The bell curve. It can be negative, so give a duration min = 0.",
         drawn<normal_law>},
        {"lognormal",
         {"mean", "sd", "min=", "max="},
         "Positive and skewed. The mean and sd are the variable's own.",
         drawn<lognormal_law>},
        {"erlang",
         {"k", "mean", "min=", "max="},
         "The sum of k exponentials; the mean is that of the sum.",
         drawn<erlang_law>},
        {"gamma", {"shape", "scale", "min=", "max="}, "Its mean is shape times scale.", drawn<gamma_law>},
        {"weibull",
         {"shape", "scale", "min=", "max="},
         "Time to failure; a shape above 1 means wear.",
         drawn<weibull_law>},
        {"beta", {"a", "b", "min=", "max="}, "From 0 to 1, with mean a / (a + b).", drawn<beta_law>},
        {"poisson", {"mean", "min=", "max="}, "A count of independent events.", drawn<poisson_law>},
        {"bernoulli", {"p"}, "1 with probability p, else 0.", drawn<bernoulli_law>},
    };
}

const FunctionGroup draw_group("Draws", draw_functions);

}  // namespace
}  // namespace sluice
