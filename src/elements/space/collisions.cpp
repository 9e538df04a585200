#include "elements/space/collisions.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>

#include "kernel/blame.h"

namespace sluice {
namespace {

constexpr size_t most_groups = 64;

int64_t contact_key(uint32_t other, size_t own_sphere, size_t its_sphere) {
    return static_cast<int64_t>(uint64_t{other} << 32 | own_sphere << 16 | its_sphere);
}

void toggle_contact(std::vector<int64_t>& contacts, int64_t key) {
    const auto found = std::ranges::lower_bound(contacts, key);
    if (found != contacts.end() && *found == key) {
        contacts.erase(found);
    } else {
        contacts.insert(found, key);
    }
}

/// Rounded up, so that the spheres do touch by then, but for noise, so that a contact on a tick stays on it.
Tick ticks_to_contact(double units) {
    return static_cast<Tick>(std::ceil(units * ticks_per_unit * (1 - 2e-14) - 1e-3));
}

}  // namespace

Collisions::Collisions(Run& run) : run_(run) { hooks_due_.owner = this; }

uint64_t Collisions::group_bit(std::string_view group, const Setup& setup, bool joins) {
    const auto index = static_cast<size_t>(std::ranges::find(groups_, group, &Group::name) - groups_.begin());
    if (index == most_groups) {
        setup.error(fmt::format("there are more than {} collision groups", most_groups));
        return 0;
    }
    if (index == groups_.size()) {
        groups_.push_back({group, false, setup.place()});
    }
    groups_[index].has_members |= joins;
    return uint64_t{1} << index;
}

void Collisions::add(Body& body, const Setup& setup) {
    if (body.spheres.size() > limits::spheres) {
        setup["spheres"].error(fmt::format("an element can have at most {} spheres", limits::spheres));
    }
    body.collisions = this;
    body.collider = static_cast<uint32_t>(colliders_.size());
    Collider& collider = colliders_.emplace_back();
    by_number_.push_back(&collider);
    collider.owner = this;
    collider.body = &body;
    collider.centres.resize(body.spheres.size());
    for (const Sphere& sphere : body.spheres) {
        collider.reach = std::max(collider.reach, norm(sphere.offset) + sphere.radius + 1e-5);
    }
    collider.group = group_bit(setup["collision_group"].text(), setup["collision_group"], true);
    const Setup watched = setup["collides_with"];
    collider.watches = watched.given() ? 0 : UINT64_MAX;
    if (watched.given()) {
        for (const Setup& group : watched.node()->is_list() ? watched.items() : std::vector{watched}) {
            collider.watches |= group_bit(group.text(), group, false);
        }
    }
    const Binding other{"other", &other_};
    collider.hook = setup["on_collision"].hook({.names = {&other, 1}});
}

void Collisions::check(Diagnostics& diagnostics) {
    std::vector<std::string_view> known;
    for (const Group& group : groups_) {
        if (group.has_members && !group.name.empty()) {
            known.push_back(group.name);
        }
    }
    for (const Group& group : groups_) {
        if (!group.has_members) {
            diagnostics.error(group.named_at, fmt::format("nothing with spheres is in the group '{}'", group.name),
                              known.empty() ? "give some element that `collision_group`" : suggest(group.name, known));
        }
    }
    double reaches = 0;
    for (Collider& collider : colliders_) {
        const Body& body = *collider.body;
        if (!collider.hook && (body.spatial == nullptr || !body.spatial->minds_collisions())) {
            collider.watches = 0;
        }
        // A mover's own events outlast its contacts. Other motion may go on for ever.
        collider.background = body.carrier != nullptr && !body.carrier->element.type().traits.carries;
        reaches += collider.reach;
    }
    // About one body to a cell. A few bodies are better off all in one, with no need to look again on the way.
    constexpr double few = 8;
    const auto count = static_cast<double>(colliders_.size());
    const Vec floor = run_.service<Space>().extent();
    cell_ = count <= few ? 1e9
                         : std::max({0.1, 4 * reaches / count, std::sqrt(floor.x * floor.y / count),
                                     std::max(floor.x, floor.y) / count});
    grid_.lay_out(cell_, count <= few ? 0 : colliders_.size());
}

void Collisions::reset() {
    grid_.clear();
    hits_.clear();
    hooks_due_.state = Timer::State::idle;
    for (Collider& collider : colliders_) {
        collider.state = Timer::State::idle;
        collider.filed = false;
        collider.contacts.clear();
    }
}

void Collisions::start() {
    for (Collider& collider : colliders_) {
        refresh(collider);
    }
}

void Collisions::on_timer(Timer& timer) {
    if (&timer == &hooks_due_) {
        run_hooks();
    } else {
        refresh(static_cast<Collider&>(timer));
    }
}

void Collisions::refresh(Collider& collider) {
    if (collider.filed) {
        if (run_.settings().dt != 0) {
            examine(collider);  // A contact may have come and gone within the step.
        }
        grid_.remove(collider.body->collider, collider.box);
    }
    file(collider);
    run_.cancel(collider);
    run_.schedule(collider, examine(collider));
}

Tick Collisions::horizon_of(const Glide& glide) const {
    const double speed = norm(glide.velocity);
    const double crossing = 2 * cell_ / (speed + std::sqrt(speed * speed + 2 * norm(glide.acceleration) * cell_));
    Tick horizon = after(run_.now(), to_ticks(crossing));
    if (const Tick dt = run_.settings().dt; dt != 0 && horizon < last_tick) {
        horizon += dt - horizon % dt;
    }
    return std::max(std::min(horizon, glide.until), run_.now() + 1);
}

void Collisions::file(Collider& collider) {
    Body& body = *collider.body;
    const Tick now = run_.now();
    const Pose& pose = body.pose();
    Glide glide;
    if (body.carrier != nullptr) {
        const Spatial& motion = *body.carrier->spatial;
        const std::optional<Glide> exact = motion.glide(now);
        glide = exact ? *exact : Glide{{}, {}, after(now, motion.check_interval())};
    }
    collider.since = now;
    collider.horizon = horizon_of(glide);
    collider.velocity = glide.velocity;
    collider.acceleration = glide.acceleration;
    for (size_t index = 0; index < body.spheres.size(); ++index) {
        collider.centres[index] = pose * body.spheres[index].offset;
    }
    // A parabola lies within its ends and the point where their tangents meet.
    const double span = to_units(collider.horizon - now);
    Box box{pose.position, pose.position};
    box.cover(pose.position + glide.velocity * (span / 2));
    box.cover(Approach{pose.position, glide.velocity, glide.acceleration}.at(span));
    const Vec margin{collider.reach, collider.reach, collider.reach};
    collider.box = {box.low - margin, box.high + margin};
    collider.filed = true;
    grid_.add(body.collider, collider.box);
}

/// Takes note of the contacts and partings up to now, and gives the time at which to look again.
Tick Collisions::examine(Collider& collider) {
    collider.seen = ++search_;
    near_.clear();
    const auto consider = [&](uint32_t number) {
        if (std::exchange(by_number_[number]->seen, search_) != search_) {
            near_.push_back(number);
        }
    };
    for (const int64_t contact : collider.contacts) {
        consider(static_cast<uint32_t>(contact >> 32));
    }
    grid_.each_cell(collider.box, [&](const std::vector<uint32_t>& cell) {
        for (const uint32_t number : cell) {
            const Collider& other = *by_number_[number];
            if (collider.box.overlaps(other.box) &&
                ((collider.watches & other.group) | (other.watches & collider.group)) != 0 &&
                (collider.body->carrier != other.body->carrier || other.body->carrier == nullptr)) {
                consider(number);
            }
        }
    });
    Tick next = collider.horizon;
    for (const uint32_t number : near_) {
        next = std::min(next, examine_pair(collider, *by_number_[number]));
    }
    return next;
}

Tick Collisions::examine_pair(Collider& a, Collider& b) {
    const Tick start = std::max(a.since, b.since);
    const Tick end = std::min(a.horizon, b.horizon);
    if (end <= start) {
        return never;  // The other is about to look for itself.
    }
    const auto motion_of = [&](const Collider& each, size_t sphere) {
        return Approach{each.centres[sphere], each.velocity, each.acceleration}.later(to_units(start - each.since));
    };
    const uint32_t a_number = a.body->collider;
    const uint32_t b_number = b.body->collider;
    const bool touched = std::ranges::any_of(a.contacts, [&](int64_t contact) { return contact >> 32 == b_number; });
    bool touches = false;
    Tick next = never;
    for (size_t i = 0; i < a.centres.size(); ++i) {
        for (size_t j = 0; j < b.centres.size(); ++j) {
            const Approach own = motion_of(a, i);
            const Approach its = motion_of(b, j);
            const Approach approach{its.position - own.position, its.velocity - own.velocity,
                                    its.acceleration - own.acceleration};
            const double reach = a.body->spheres[i].radius + b.body->spheres[j].radius;
            bool inside = std::ranges::binary_search(a.contacts, contact_key(b_number, i, j));
            // A parabola meets a sphere twice at most.
            for (Tick time = start, changes = 0; changes < 4 && time <= end; ++changes) {
                const auto wait = (inside ? first_parting : first_touch)(approach.later(to_units(time - start)), reach,
                                                                         to_units(end - time));
                time = wait ? time + ticks_to_contact(*wait) : never;
                if (time > run_.now()) {
                    next = std::min(next, time);
                    break;
                }
                toggle_contact(a.contacts, contact_key(b_number, i, j));
                toggle_contact(b.contacts, contact_key(a_number, j, i));
                inside = !inside;
                touches = touches || inside;
            }
        }
    }
    if (touches && !touched) {
        hits_.insert(hits_.end(), {{a_number, b_number}, {b_number, a_number}});
        if (!hooks_due_.pending()) {
            run_.schedule(hooks_due_, run_.now());
        }
    }
    return next;
}

void Collisions::run_hooks() {
    running_.swap(hits_);
    hits_.clear();
    std::ranges::sort(running_);
    for (const auto& [own, its] : running_) {
        const Collider& collider = *by_number_[own];
        if ((collider.watches & by_number_[its]->group) == 0) {
            continue;
        }
        Body& body = *collider.body;
        Element& other = by_number_[its]->body->element;
        if (body.spatial != nullptr) {
            on_behalf_of(body.element, [&] { body.spatial->on_collision(other); });
        }
        if (collider.hook) {
            other_ = other.as_value();
            run_script(body.element, collider.hook, nullptr);
        }
    }
}

void Collisions::save(Archive& archive) {
    for (Collider& collider : colliders_) {
        archive.enter(collider.body->element.name(), 0);
        archive.field("timer", collider);
        archive.ticks("since", collider.since);
        archive("horizon", collider.horizon);
        archive("contacts", collider.contacts);
        save_point(archive, "velocity", collider.velocity);
        save_point(archive, "acceleration", collider.acceleration);
        save_point(archive, "low", collider.box.low);
        save_point(archive, "high", collider.box.high);
        for (size_t index = 0; index < collider.centres.size(); ++index) {
            save_point(archive, "centre", collider.centres[index], index);
        }
        archive.leave();
        if (archive.loading()) {
            const auto is_known = [&](int64_t key) { return key >= 0 && key >> 32 < std::ssize(colliders_); };
            archive.require(std::ranges::all_of(collider.contacts, is_known), "a sphere touches nothing");
            archive.require(collider.box.overlaps(collider.box), "a sphere is nowhere");
            collider.filed = true;
            grid_.add(collider.body->collider, collider.box);
        }
    }
}

}  // namespace sluice
