// An item's work in a station.
#pragma once

#include <sluice/item.h>

namespace sluice {

struct Claim;

struct StationJob {
    enum class Stage : uint8_t { unstarted, setup, work };

    Item* item = nullptr;
    Claim* claim = nullptr;
    Stage stage = Stage::unstarted;
    bool in_use = false;
    bool running = false;  ///< It has its place and its resources, and the clock or the processors have it.
    uint32_t index = 0;
    uint32_t position = 0;
    Tick length = 0;  ///< Of this stage.
    Tick left = 0;    ///< Of this stage, while it is not running.
    Tick work = 0;
    double family = unset;  ///< What its place is set up for.

    // For `Processors`.
    Tick finish = 0;
    double fraction = 0;
    uint64_t turn = 0;
    bool served = false;
};

}  // namespace sluice
