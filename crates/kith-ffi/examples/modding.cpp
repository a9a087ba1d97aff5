// Kith in C++17: a mod from memory is edited while the game runs, and a save opens in a second society.
//
// `Society` is a start for a wrapper of your own. It writes and reads JSON with nlohmann/json.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "kith.h"

using nlohmann::json;

namespace {

class Error : public std::runtime_error {
public:
    explicit Error(KithStatus status) : std::runtime_error{kith_error_message().data}, status_{status} {}

    [[nodiscard]] KithStatus status() const { return status_; }

private:
    KithStatus status_;
};

void check(KithStatus status) {
    if (status != KITH_STATUS_OK) {
        throw Error{status};
    }
}

KithText text(std::string_view view) {
    return {view.data(), view.size()};
}

// Owns a KithSociety, and turns its statuses into exceptions.
class Society {
public:
    Society(const json &rules, std::uint64_t seed) {
        KithSociety *made = nullptr;
        check(kith_new(text(rules.dump()), seed, &made));
        society_.reset(made);
    }

    KithHandle handle(std::string_view name) {
        KithHandle handle{};
        check(kith_handle(society_.get(), text(name), &handle));
        return handle;
    }

    KithId spawn(std::string_view name, KithPlace place) {
        KithId id{};
        check(kith_spawn(society_.get(), text(name), &place, &id));
        return id;
    }

    void set_activity(KithId id, KithHandle activity) { check(kith_set_activity(society_.get(), id, activity)); }

    void tick() { check(kith_tick(society_.get())); }

    [[nodiscard]] double get(KithId first, KithId second, KithHandle name) const {
        double value{};
        check(kith_get(society_.get(), first, second, name, &value));
        return value;
    }

    // Calls `visit` with each event, and with its index for the request `event`.
    template <typename Visit> void drain_events(Visit visit) {
        std::array<KithEvent, 64> events{};
        std::size_t count{};
        do {
            check(kith_drain_events(society_.get(), events.data(), events.size(), &count));
            for (std::size_t index = 0; index < count; ++index) {
                visit(events[index], index);
            }
        } while (count == events.size());
    }

    json request(std::string_view name, json fields) {
        fields["request"] = name;
        KithText answer{};
        check(kith_request(society_.get(), text(fields.dump()), &answer));
        return json::parse(std::string_view{answer.data, answer.length});
    }

    [[nodiscard]] std::vector<std::uint8_t> save() const {
        std::vector<std::uint8_t> bytes;
        std::size_t length{};
        KithStatus status{};
        while ((status = kith_save(society_.get(), bytes.data(), bytes.size(), &length)) == KITH_STATUS_SHORT_BUFFER) {
            bytes.resize(length);
        }
        check(status);
        return bytes;
    }

    void load(const std::vector<std::uint8_t> &bytes) {
        check(kith_load(society_.get(), bytes.data(), bytes.size(), nullptr));
    }

private:
    std::unique_ptr<KithSociety, decltype(&kith_free)> society_{nullptr, kith_free};
};

// The pack `elves`, under a mod of one file.
json rules_with(std::string_view file) {
    const json mod{{"name", "quick"}, {"files", {{"quick.ron", file}}}};
    return {{"pack", {{"builtin", "elves"}}}, {"mods", json::array({mod})}};
}

void play(Society &society, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        society.tick();
        society.drain_events([&](const KithEvent &event, std::size_t index) {
            const json story = society.request("event", {{"index", index}}).at("story");
            if (story.is_string()) {
                std::cout << "Tick " << event.tick << ": " << story.get<std::string>() << '\n';
            }
        });
    }
}

// A modder's mistake is no reason to stop: the last good rules run on.
void try_edit(Society &society, std::string_view file) {
    try {
        const json report = society.request("reload", {{"rules", rules_with(file)}});
        std::cout << report.at("message").get<std::string>() << '\n';
    } catch (const Error &error) {
        if (error.status() != KITH_STATUS_RULES) {
            throw;
        }
        std::cout << error.what() << '\n';
    }
}

} // namespace

int main() try {
    Society society{rules_with(R"((tiers: {"friend": (at_least: 40)}))"), 7};
    const KithId aelin = society.spawn("Aelin", {0, 0, 0});
    const KithId bryn = society.spawn("Bryn", {1, 0, 0});
    for (const KithId id : {aelin, bryn}) {
        society.set_activity(id, society.handle("working"));
    }
    play(society, 200);

    try_edit(society, R"((tiers: {"friend": (at_lest: 10)}))");
    try_edit(society, R"((tiers: {"friend": (at_least: 10)}))");
    play(society, 100);

    const json why = society.request("why", {{"subject", json::array({aelin})}, {"name", "morale"}});
    std::cout << why.at("text").get<std::string>() << '\n';

    // A save holds no rules, so it also opens without the mod.
    Society later{json::object(), 0};
    later.load(society.save());
    std::cout << "After loading, Aelin's bond to Bryn is at " << later.get(aelin, bryn, later.handle("strength"))
              << '\n';
    return EXIT_SUCCESS;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
