/* A peer: Boost's resource-constrained shortest path, on a mission of 4 moves with a battery, chargers and one goal. */
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/r_c_shortest_paths.hpp>
#include <sortie/io.h>

namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    boost::property<boost::edge_index_t, int>>;

struct Spent {
    int time, drain;
    bool operator<(const Spent &other) const {
        return time != other.time ? time < other.time : drain < other.drain;
    }
    bool operator==(const Spent &other) const {
        return time == other.time && drain == other.drain;
    }
};

int quickest(const sortie_mission *mission) {
    const sortie_map *map = sortie_mission_map(mission);
    const int width = sortie_map_describe(map).width, cells = width * sortie_map_describe(map).height;
    auto cell_of = [&](sortie_kind kind, int index) {
        sortie_position at = sortie_mission_point(mission, kind, index).at;
        return static_cast<size_t>(at.y * width + at.x);
    };
    Graph graph(cells);
    for (int cell = 0, edges = 0; cell < cells; cell++)
        for (auto step : {std::make_pair(1, 0), {-1, 0}, {0, 1}, {0, -1}})
            if (sortie_map_cost(map, cell % width, cell / width) &&
                sortie_map_cost(map, cell % width + step.first, cell / width + step.second))
                add_edge(cell, cell + step.first + step.second * width, edges++, graph);
    std::vector<bool> charges(cells);
    for (int i = 0; i < sortie_mission_count(mission, SORTIE_CHARGER); i++) charges[cell_of(SORTIE_CHARGER, i)] = true;
    const double battery = sortie_mission_rules(mission).battery;

    std::vector<Graph::edge_descriptor> path;
    Spent best{-1, 0};
    r_c_shortest_paths(
        graph, get(boost::vertex_index, graph), get(boost::edge_index, graph), cell_of(SORTIE_START, 0),
        cell_of(SORTIE_GOAL, 0), path, best, Spent{0, 0},
        [&](const Graph &, Spent &next, const Spent &last, Graph::edge_descriptor edge) {
            next = {last.time + 1, charges[target(edge, graph)] ? 0 : last.drain + 1};
            return last.drain + 1 <= battery;
        },
        [](const Spent &a, const Spent &b) { return a.time <= b.time && a.drain <= b.drain; });
    return best.time;
}

} // namespace

int main(int count, char **arguments) try {
    const sortie_mission *mission = count == 2 ? sortie_mission_load(arguments[1], nullptr, nullptr) : nullptr;
    if (mission) printf("%d\n", quickest(mission));
    return mission ? 0 : 2;
} catch (...) {
    return 2;
}
