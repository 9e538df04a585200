// Records and traces as columns that NumPy can use where they lie.
#pragma once

#include <sluice/replicate.h>

#include <cstdlib>
#include <deque>
#include <new>
#include <unordered_map>
#include <utility>

namespace sluice::python {

/// Grows by `realloc`, which moves a large block without copying it.
class Buffer {
public:
    Buffer() = default;
    Buffer(Buffer&& other) noexcept
        : data_(std::exchange(other.data_, nullptr)),
          size_(std::exchange(other.size_, 0)),
          room_(std::exchange(other.room_, 0)) {}
    Buffer& operator=(Buffer&&) = delete;
    ~Buffer() { std::free(data_); }

    /// Adds `count` entries for the caller to fill.
    template <class T>
    T* extend(size_t count) {
        if (const size_t needed = size_ + count * sizeof(T); needed > room_) {
            void* const grown = std::realloc(data_, 2 * needed);
            if (grown == nullptr) throw std::bad_alloc();
            data_ = static_cast<char*>(grown);
            room_ = 2 * needed;
        }
        return reinterpret_cast<T*>(data_ + std::exchange(size_, size_ + count * sizeof(T)));
    }
    [[nodiscard]] char* data() const { return data_; }
    [[nodiscard]] size_t size() const { return size_; }

private:
    char* data_ = nullptr;
    size_t size_ = 0;
    size_t room_ = 0;
};

/// Numbers texts in the order met.
class Labels {
public:
    int32_t code(std::string_view text) {
        if (text == last_ && !all.empty()) return last_code_;
        auto found = codes_.find(text);
        if (found == codes_.end()) found = codes_.emplace(all.emplace_back(text), codes_.size()).first;
        last_ = found->first;
        return last_code_ = found->second;
    }

    std::deque<std::string> all;

private:
    std::unordered_map<std::string_view, int32_t> codes_;
    std::string_view last_;
    int32_t last_code_ = 0;
};

/// Records or a trace. `sluice/_tables.py` knows the type of each column.
struct Rows {
    void add(std::span<const RecordRow> rows) {
        auto* value = values.extend<double>(rows.size());
        add_common(rows, &RecordRow::name);
        for (const RecordRow& row : rows) {
            *value++ = row.value == row.value ? row.value : undefined;
            if (row.text == nullptr) continue;
            *text_rows.extend<int64_t>(1) = value - 1 - reinterpret_cast<double*>(values.data());
            *kinds.extend<int32_t>(1) = kind_labels.code(*row.text);
        }
    }
    void add(std::span<const TraceRow> rows) {
        auto* item = values.extend<uint64_t>(rows.size());
        auto* kind = kinds.extend<int32_t>(rows.size());
        add_common(rows, &TraceRow::element);
        for (const TraceRow& row : rows) {
            *item++ = row.item;
            *kind++ = kind_labels.code(to_string(row.moment));
        }
    }

    template <class Row>
    void add_common(std::span<const Row> rows, std::string_view Row::* name_of) {
        auto* replication = replications.extend<uint64_t>(rows.size());
        auto* time = times.extend<double>(rows.size());
        auto* name = names.extend<int32_t>(rows.size());
        for (const Row& row : rows) {
            *replication++ = row.replication;
            *time++ = to_units(row.time);
            *name++ = name_labels.code(row.*name_of);
        }
    }

    Buffer replications;
    Buffer times;
    Buffer names;
    Buffer values;     ///< A record's value, or a traced item.
    Buffer kinds;      ///< A traced event, or the text of each of `text_rows`.
    Buffer text_rows;  ///< The records that are not numbers.
    Labels name_labels;
    Labels kind_labels;
};

}  // namespace sluice::python
