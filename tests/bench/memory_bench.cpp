#include "fixture.hpp"

namespace bench {
namespace {

using T = Int2;

const Rows rows{[] {
    add(Figure{"memory per change of an 8-byte value", "bytes", 20, [] {
                   Yore<T> side{{2'000}};
                   return bytes_held([&] {
                              for (int turn = 0; turn < 500; ++turn) {
                                  side.world = std::move(side.world).step([&](Draft& next) {
                                      for (const Id id : side.ids) next.set(id, var<T, 0>, {turn, 0});
                                  });
                              }
                              return 0;
                          }) /
                          (500 * 2'000);
               }});
    for_every_world([]<class V>(Shape shape) {
        const auto add_pruned = [=](std::string_view what, const Keep& meanwhile) {
            add(Figure{title<V>(what, shape), "of EnTT's", 1.25, [=] {
                           return bytes_held([&] { return Yore<V>{shape, meanwhile}.world.pruned(Keep::current()); }) /
                                  bytes_held([&] { return std::move(Entt<V>{shape}.registry); });
                       }});
        };
        add_pruned("memory without history", Keep::current());
        if (shape.churned) add_pruned("memory after one prune at the end", Keep::all());
    });
    add(Figure{"memory of a lone Ent of 10 variables", "bytes", 2048, [] {
                   std::vector<yore::Var<T>> vars;
                   vars.reserve(10);
                   for (int n = 0; n < 10; ++n) vars.emplace_back("struct" + std::to_string(n));
                   return bytes_held([&] {
                              std::vector<yore::Ent> ents(1000);
                              for (auto& ent : ents) {
                                  for (const auto& each : vars) ent = ent.extend(each, {1, 2});
                              }
                              return ents;
                          }) /
                          1000;
               }});
    add(Figure{"memory of each of 10,000 forks with 8 writes, 100000", "KB", 32, [] {
                   const Yore<T> side{{100'000}};
                   return bytes_held([&] {
                              std::vector<World> forks;
                              forks.reserve(10'000);
                              for (std::uint64_t n = 0; n < 10'000; ++n) {
                                  forks.push_back(side.world.step([&](Draft& next) {
                                      for (std::uint64_t i = 0; i < 8; ++i)
                                          next.set(side.ids[draw((n * 8) + i) % side.ids.size()], var<T, 0>, {});
                                  }));
                              }
                              return forks;
                          }) /
                          10'000 / 1024;
               }});
}};

}  // namespace
}  // namespace bench
