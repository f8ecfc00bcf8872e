#pragma once

#include "core/base/progress.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <typeindex>

namespace basislab {

template <class T>
using Ref = std::shared_ptr<const T>;

/// Memoizes results, so that views share them and a parameter change recomputes only what depends on it.
/// Thread-safe: one thread computes a result while the others wait, and another takes over if it is
/// cancelled.
class Cache {
public:
    /// Returns the cached result for `key`, or calls `compute`. Each call site caches its last
    /// `maxEntriesPerSite` results. `key` must hold every input of `compute`; the Ref of an earlier result is
    /// a cheap key. A call in a loop passes a different `partitionKey` in each iteration, so that the results
    /// do not evict each other.
    template <class Key, class Compute>
    auto getOrCompute(const Key& key, Compute compute, const std::string& partitionKey = {})
        -> Ref<decltype(compute())> {
        using Result = decltype(compute());
        const auto entry = findOrInsert<Entry<Key, Result>>({typeid(Compute), partitionKey}, key);
        std::unique_lock lock(entry->computeMutex, std::defer_lock);
        while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(5))) {
            throwIfCancelled();
        }
        if (!entry->result) {
            entry->result = std::make_shared<const Result>(compute());
        }
        return entry->result;
    }

    /// Evicts the entries that have not been requested since the previous call.
    void evictUnused() {
        SlotList evictedSlots;
        const std::scoped_lock lock(mutex_);
        for (auto& [site, siteSlots] : sites_) {
            const auto firstUnused = std::ranges::find_if(siteSlots, &Slot::isUnused);
            evictedSlots.splice(evictedSlots.end(), siteSlots, firstUnused, siteSlots.end());
            std::ranges::for_each(siteSlots, [](Slot& slot) { slot.isUnused = true; });
        }
    }

private:
    using CallSite = std::pair<std::type_index, std::string>;

    /// Equals the maximum number of compared models, so that their results do not evict each other.
    static constexpr std::size_t maxEntriesPerSite = 4;

    template <class Key, class Result>
    struct Entry {
        explicit Entry(Key entryKey) : key(std::move(entryKey)) {}
        Key key;
        std::timed_mutex computeMutex;
        Ref<Result> result;
    };

    struct Slot {
        std::shared_ptr<void> entry;
        bool isUnused = false;
    };
    /// Ordered by most recent use. Evicted entries are destroyed after unlocking, because that can be slow.
    using SlotList = std::list<Slot>;

    template <class EntryType, class Key>
    std::shared_ptr<EntryType> findOrInsert(const CallSite& site, const Key& key) {
        SlotList evictedSlots;
        const std::scoped_lock lock(mutex_);
        SlotList& siteSlots = sites_[site];
        const auto match = std::find_if(siteSlots.begin(), siteSlots.end(), [&](const Slot& slot) {
            return static_cast<EntryType*>(slot.entry.get())->key == key;
        });
        if (match == siteSlots.end()) {
            siteSlots.push_front({std::make_shared<EntryType>(key)});
        } else {
            siteSlots.splice(siteSlots.begin(), siteSlots, match);
        }
        if (siteSlots.size() > maxEntriesPerSite) {
            evictedSlots.splice(evictedSlots.end(), siteSlots, std::prev(siteSlots.end()));
        }
        siteSlots.front().isUnused = false;
        return std::static_pointer_cast<EntryType>(siteSlots.front().entry);
    }

    std::mutex mutex_;
    std::map<CallSite, SlotList> sites_;
};

} // namespace basislab
