// Runs a solution on each case of standard input, and marks its answers in the output.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
using namespace std;

#define main main_of_the_solution
#include "solution.cpp"
#undef main

int main() {
    cout << "\n@dungeonlab:ready" << endl;
    for (size_t rows, columns; cin >> rows >> columns;) {
        vector<vector<int>> dungeon(rows, vector<int>(columns));
        for (auto& row : dungeon)
            for (auto& cell : row) cin >> cell;
        const auto answer = make_unique<Solution>()->calculateMinimumHP(dungeon);
        fflush(stdout);
        cout << "\n@dungeonlab:" << answer << endl;
    }
}
