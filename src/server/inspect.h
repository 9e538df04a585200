// A close look at one element or one item.
#pragma once

#include "server/json.h"
#include "server/playback.h"

namespace sluice::server {

/// Its figures, its results so far and its charts; for null, those of the model as a whole.
Json inspect_element(const Playback& playback, Element* element);

/// Finds an item's history by replaying its life in a second Run, so that nothing is traced until someone asks.
class ItemTracker final : public Observer {
public:
    explicit ItemTracker(const Playback& playback) : main_(playback), replay_(playback, playback.model()) {}

    /// Where it is, why it waits and where it has been. `id` is the low 32 bits.
    Json inspect(uint32_t id);
    void on_trace(Tick time, const Element& element, Moment moment, uint64_t item) override;

private:
    bool catch_up();

    const Playback& main_;
    Playback replay_;
    std::optional<uint32_t> id_;
    Tick created_ = 0;
    bool tracing_ = false;
    Json history_ = Json::array();
};

}  // namespace sluice::server
