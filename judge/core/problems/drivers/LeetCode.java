// ---
// calls: Solution.slidingPuzzle
// prelude: |
//   import java.util.*; import java.util.function.*; import java.util.stream.*;
//   import java.io.*; import java.math.*;
// starter:
//   Solution.java: |
//     class Solution {
//         public int slidingPuzzle(int[][] board) {
//             return -1;
//         }
//     }
class LeetCode {
    public static void main(String[] arguments) throws Exception {
        java.io.BufferedReader input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] rows = line.substring(2, line.length() - 2).replace("],[", "/").split("/");
            int[][] board = new int[rows.length][];
            for (int row = 0; row < rows.length; row++) {
                String[] tiles = rows[row].split(",");
                board[row] = new int[tiles.length];
                for (int column = 0; column < tiles.length; column++) board[row][column] = Integer.parseInt(tiles[column]);
            }
            System.out.println(new Solution().slidingPuzzle(board));
        }
    }
}
