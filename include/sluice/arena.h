// Memory that lives as long as a Run.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace sluice {

/// Hands out memory from large blocks, so that what is made together lies together, and destroys all at once.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    void* allocate(size_t size, size_t alignment);

    /// The bytes taken from the system so far.
    [[nodiscard]] size_t size() const { return total_; }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        T* object = new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
        if constexpr (!std::is_trivially_destructible_v<T>) {
            destructors_.push_back({object, [](void* dying) { static_cast<T*>(dying)->~T(); }});
        }
        return object;
    }

    /// `count` objects side by side. They are never destroyed.
    template <class T>
    T* make_array(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer
        return new (allocate(sizeof(T) * count, alignof(T))) T[count]();
    }

private:
    struct Destructor {
        void* object;
        void (*destroy)(void*);
    };

    void* next_ = nullptr;
    size_t left_ = 0;
    size_t total_ = 0;
    std::vector<void*> blocks_;
    std::vector<Destructor> destructors_;
};

}  // namespace sluice
