import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Iterative-deepening A*. `ids` has no heuristic, and `dfs` also starts with a large bound. */
public class Main {
    static final String GOAL = "7816*2543";
    static final List<String> path = new ArrayList<>();
    static String method;
    static int enqueuedCount;

    static int measureDistance(int first, int second) {
        return Math.abs(first / 3 - second / 3) + Math.abs(first % 3 - second % 3);
    }

    static int estimate(String board) {
        int sum = 0;
        for (int cell = 0; cell < 9 && method.startsWith("astar"); cell++) {
            int distance = measureDistance(cell, GOAL.indexOf(board.charAt(cell)));
            if (board.charAt(cell) != '*') sum += method.equals("astar1") ? Math.min(distance, 1) : distance;
        }
        return sum;
    }

    static boolean search(String board, int bound) {
        if (path.size() + estimate(board) > bound || path.contains(board)) return false;
        enqueuedCount++;
        path.add(board);
        if (board.equals(GOAL)) return true;
        for (int cell = 0; cell < 9; cell++) {
            if (measureDistance(cell, board.indexOf('*')) != 1) continue;
            char tile = board.charAt(cell);
            if (search(board.replace(tile, '?').replace('*', tile).replace('?', '*'), bound)) return true;
        }
        path.remove(board);
        return false;
    }

    public static void main(String[] arguments) throws Exception {
        method = arguments[0];
        String start = Files.readString(Path.of(arguments[1])).replace(" ", "").trim();
        int bound = method.equals("dfs") ? 10 : 0;
        while (!search(start, bound)) bound++;
        for (String board : path) {
            for (int cell = 0; cell < 9; cell++) {
                System.out.print(board.charAt(cell));
                System.out.print(cell % 3 == 2 ? '\n' : ' ');
            }
            System.out.println();
        }
        System.out.print("Number of moves: ");
        System.out.println(path.size() - 1);
        System.out.print("Number of states enqueued: ");
        System.out.println(enqueuedCount);
    }
}
