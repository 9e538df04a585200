// Finding the instants at which spheres touch.
#pragma once

#include <deque>

#include "elements/space/body.h"
#include "elements/space/contact.h"

namespace sluice {

/// Each body files the box that it will sweep up to a horizon, and solves for contacts with those whose boxes meet
/// its own. It looks again at the horizon, at the first contact or parting, and when its motion changes.
class Collisions final : public Service {
public:
    explicit Collisions(Run& run);

    /// While loading.
    void add(Body& body, const Setup& setup);
    /// It runs no hook, so it is safe in the middle of anything.
    void moved(uint32_t collider) { refresh(*by_number_[collider]); }

    [[nodiscard]] std::string_view name() const override { return "collisions"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;
    void start() override;
    void on_timer(Timer& timer) override;
    void save(Archive& archive) override;

private:
    struct Collider : Timer {
        Box box;
        uint64_t seen = 0;     // The last search that met it.
        uint64_t group = 0;    // One bit.
        uint64_t watches = 0;  // The groups that its hook runs for.
        Body* body = nullptr;
        double reach = 0;
        bool filed = false;
        Tick since = 0;  // From then to the horizon, the next three tell where it is.
        Tick horizon = 0;
        Vec velocity;
        Vec acceleration;
        std::vector<Vec> centres;
        std::vector<int64_t> contacts;  // Sorted; see `contact_key`.
        Expr hook;
    };
    struct Group {
        std::string_view name;
        bool has_members = false;
        Place named_at;
    };

    uint64_t group_bit(std::string_view group, const Setup& setup, bool joins);
    void refresh(Collider& collider);
    void file(Collider& collider);
    [[nodiscard]] Tick horizon_of(const Glide& glide) const;
    Tick examine(Collider& collider);
    Tick examine_pair(Collider& a, Collider& b);
    void run_hooks();

    Run& run_;
    std::deque<Collider> colliders_;
    std::vector<Collider*> by_number_;
    std::vector<Group> groups_;
    Grid grid_;
    double cell_ = 1;
    uint64_t search_ = 0;
    std::vector<uint32_t> near_;
    std::vector<std::pair<uint32_t, uint32_t>> hits_;  // Whose hooks are yet to run at this instant.
    std::vector<std::pair<uint32_t, uint32_t>> running_;
    Timer hooks_due_;
    double other_ = unset;
};

}  // namespace sluice
