#include "elements/stepped/kept_state.h"

#include <algorithm>

namespace sluice {

void KeptState::reset() {
    shows_at_.clear();
    copies_.clear();
}

void KeptState::copy_to(std::vector<double>& copy) const {
    for (const Field& field : fields_) {
        for (const double number : field.numbers()) {
            copy.push_back(number);
        }
    }
}

void KeptState::restore(const double* copy) {
    for (const Field& field : fields_) {
        for (double& number : field.numbers()) {
            number = *copy++;
        }
    }
}

size_t KeptState::passed(Tick now) const {
    return static_cast<size_t>(std::ranges::upper_bound(shows_at_, now) - shows_at_.begin());
}

void KeptState::mark(Tick shows_at, Tick now) {
    if (const size_t count = passed(now); count != 0 && 2 * count >= shows_at_.size()) {
        const auto numbers = static_cast<ptrdiff_t>(copies_.size() / shows_at_.size() * count);
        copies_.erase(copies_.begin(), copies_.begin() + numbers);
        shows_at_.erase(shows_at_.begin(), shows_at_.begin() + static_cast<ptrdiff_t>(count));
    }
    if (shows_at_.empty() || shows_at_.back() < shows_at) {
        shows_at_.push_back(shows_at);
        copy_to(copies_);
    }
}

bool KeptState::exchange(Tick now) {
    const size_t index = passed(now);
    if (index == shows_at_.size()) {
        return false;
    }
    double* copy = copies_.data() + copies_.size() / shows_at_.size() * index;
    for (const Field& field : fields_) {
        copy = std::swap_ranges(field.numbers().data(), field.numbers().data() + field.numbers().size(), copy);
    }
    return true;
}

void KeptState::save(Archive& archive) {
    size_t count = 0;
    bool fits = true;
    archive.enter("state", 0);
    for (const Field& field : fields_) {
        const size_t size = field.numbers().size();
        count += size;
        if (field.value != nullptr) {
            archive(field.name, *field.value);
        } else {
            archive(field.name, *field.values);
            fits = fits && field.values->size() == size;
            field.values->resize(size);
        }
    }
    archive.leave();
    archive("shows_at", shows_at_);
    archive("copies", copies_);
    archive.require(fits && copies_.size() == count * shows_at_.size() && std::ranges::is_sorted(shows_at_),
                    "a stepped element's state has another size, as after a change of its step or its lag");
}

}  // namespace sluice
