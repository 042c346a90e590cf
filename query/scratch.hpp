#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

// Containers that keep their memory from one query to the next.
namespace navcheck {

/// An array that is cleared in the time that it took to fill, however large it is.
template <class Value>
class SparseArray {
public:
    SparseArray(std::size_t size, Value blank) : values_(size, blank), blank_(blank) {}

    [[nodiscard]] const Value& operator[](std::uint32_t index) const { return values_[index]; }
    void set(std::uint32_t index, Value value) {
        if (values_[index] == blank_) {
            touched_.push_back(index);
        }
        values_[index] = value;
    }
    void clear() {
        for (const std::uint32_t index : touched_) {
            values_[index] = blank_;
        }
        touched_.clear();
    }

private:
    std::vector<Value> values_;
    Value blank_;
    std::vector<std::uint32_t> touched_;
};

/// Gives the entry with the least `cost` first. std::priority_queue cannot be emptied without freeing its memory.
template <class Entry>
class CheapestFirst {
public:
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] const Entry& top() const { return heap_.front(); }
    void clear() { heap_.clear(); }
    void push(const Entry& entry) {
        heap_.push_back(entry);
        std::push_heap(heap_.begin(), heap_.end(), CostsMore{});
    }
    /// std::pop_heap parts equal costs differently in each library, which would give each its own of two equal routes.
    /// As in Floyd's heapsort, the hole sinks to a leaf by the cheaper children, and the last entry rises from there.
    Entry pop() {
        const Entry entry = heap_.front();
        const Entry last = heap_.back();
        heap_.pop_back();
        if (heap_.empty()) {
            return entry;
        }
        std::size_t hole = 0;
        for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
            child += child + 1 < heap_.size() && !CostsMore{}(heap_[child + 1], heap_[child]) ? 1U : 0U;
            heap_[hole] = heap_[child];
            hole = child;
        }
        heap_[hole] = last;
        std::push_heap(heap_.begin(), heap_.begin() + static_cast<std::ptrdiff_t>(hole) + 1, CostsMore{});
        return entry;
    }

private:
    struct CostsMore {
        bool operator()(const Entry& a, const Entry& b) const { return a.cost > b.cost; }
    };
    std::vector<Entry> heap_;
};

} // namespace navcheck
