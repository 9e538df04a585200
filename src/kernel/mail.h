// Messages on their way.
#pragma once

#include <sluice/element.h>

#include <deque>
#include <vector>

namespace sluice {

class Mail final : public Service {
public:
    explicit Mail(Run& run) : run_(run) {}

    void post(Element& target, const Message& message, Tick delay, bool pausable);
    void each_pausable(const Element& target, const std::function<void(Timer&)>& visit);

    [[nodiscard]] std::string_view name() const override { return "mail"; }
    void reset() override;
    void save(Archive& archive) override;

private:
    struct Letter : Timer {
        Element* target = nullptr;  // Null while the letter is spare.
        Element* sender = nullptr;
        std::vector<double> parameters;
        bool pausable = false;
        size_t place = 0;  // In its target's list of pausable letters.
    };

    Letter& blank_letter();
    void list_pausable(Letter& letter);
    void on_timer(Timer& timer) override;

    Run& run_;
    std::deque<Letter> letters_;
    std::vector<Letter*> spare_;
    std::vector<std::vector<Letter*>> pausable_;  // By the target's index.
};

}  // namespace sluice
