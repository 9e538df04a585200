// The part of a flow element that is made only if the model uses it.
#pragma once

#include <sluice/holder.h>

#include <span>

namespace sluice {

class Turnstile;

struct Holder::Options {
    Expr on_enter;
    Expr on_exit;
    Expr on_refuse;
    Expr accept;
    Expr release;
    Expr split_by;
    bool split_by_port = false;
    bool take_listed = false;
    bool choosy = false;
    bool choosy_by_item = false;
    bool calls_senders = false;  // Those whom it has refused, when it may admit them.
    bool several_inlets = false;
    bool capacity_varies = false;
    bool picked_up = false;
    std::span<Outlet> further_outlets;
    Turnstile* turnstile = nullptr;

    int32_t reserved = 0;
    int64_t refused = 0;
    SplitTally stays;
};

}  // namespace sluice
