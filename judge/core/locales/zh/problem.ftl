### The description of a problem.

## The puzzle

problem-board = { $sizes } 的棋盘上有若干写着数字的方块和一个空格。每一步把空格与它上、下、左、右相邻的一个方块交换。
problem-own-goal = 每个棋盘有各自的目标状态。
problem-goal = 目标状态是：
problem-heading-input = ## 输入
problem-heading-answer = ## 答案
problem-heading-limits = ## 限制
problem-heading-sample = ## 样例
problem-limits = 每次运行限用 { $time } 的 CPU 时间和 { $memory } 内存。Java、JavaScript 和 Python 的限制会放宽。

problem-line-break = 换行
problem-tab = 制表符

## Parts

problem-heading-part = ## { $name } 部分
problem-column-part = 部分
problem-column-grading = 评分方式
problem-part-judged = 自动评测你的程序
problem-part-entry = 自动评测 { $file }
problem-part-manual = 人工评分

## The input

problem-arguments = 程序的命令行参数是：
problem-stdin-contents = 标准输入的内容是：
problem-in-arguments = 棋盘通过命令行参数给出。
problem-in-file = 输入在当前目录下的文件 { $file } 中。
problem-in-files = 棋盘在当前目录下的文件中。
problem-in-stdin = 从标准输入读入。
problem-one-board = 其中只有一个棋盘。
problem-total-first = 开头是棋盘的个数，不超过 { $most }。
problem-until-end = 其中最多有 { $most } 个棋盘，请一直读到输入结束。
problem-notation-spaced = 棋盘按行的顺序写在一行里，各格之间用空格隔开。
problem-notation-compact = 棋盘按行的顺序连写成一个字符串。
problem-notation-commas = 棋盘按行的顺序写出，各格之间用逗号隔开。
problem-notation-rows = 棋盘的每一行占输入的一行，各格之间用空格隔开。
problem-notation-compact-rows = 棋盘的每一行占输入的一行，连写成一个字符串。
problem-notation-lists = 棋盘写成由各行组成的列表。
problem-input = { $place }{ $framing }{ $notation }棋盘上的空格写作 { $blank }。
problem-for-each-board = 每个棋盘的输入格式是：
problem-column-order = 各格按列的顺序给出：文本中的每一行依次是棋盘从左到右的一列。
problem-row-separator = 各行之间用 { $separator } 隔开。
problem-file-contents = 文件 { $file } 的内容是：
problem-footer = 输入以 { $footer } 结束。
problem-all-solvable = 保证每个棋盘都有解。
problem-max-distance = 每个棋盘都能在 { $moves }之内还原。

## The answer

problem-answer-count = 答案是到达目标状态所需的最少步数。
problem-answer-checker = 答案是否符合上面的要求，由专门的检查程序判定。
problem-answer-any = 答案是任意一条能到达目标状态的路径。
problem-answer-shortest = 答案是一条到达目标状态的最短路径。
problem-answer-first = 答案是最短路径；如有多条，取字典序最小的一条。
problem-answer-all = 答案是到达目标状态的所有最短路径，每行一条，顺序不限。
problem-answer-cheapest = 答案是一条到达目标状态且代价最小的路径。
problem-answer-cost = 答案是到达目标状态的最小代价。
problem-tile-cost = 每一步的代价是被移动的方块上的数字。
problem-max-moves = 路径不得超过 { $moves }。
problem-write-as = 输出格式是：
problem-field-count = `{ "{count}" }` 是步数。
problem-field-case = `{ "{case}" }` 是棋盘的序号，从 1 开始。
problem-field-states = `{ "{states}" }` 是从初始状态到目标状态的每一个棋盘，按顺序写出。
problem-field-cost = `{ "{cost}" }` 是各步的总代价。
problem-field-board = `{ "{board}" }` 是初始状态。
problem-field-goal = `{ "{goal}" }` 是目标状态。
problem-field-f-values = `{ "{f_values}" }` 依次是路径上每个棋盘（含初始状态）的 f 值：从初始状态到它的代价，加上它到目标状态的曼哈顿距离。
problem-field-statistic = 每个 `{ "{stat:NAME}" }` 是程序自己统计的一个数。
problem-field-wildcard = `{ "{...}" }` 可以是任何文本，但不能以不同的值重复答案中的某一项。
problem-state-entry = 每个棋盘按下面的格式写出。其中 `{ "{count}" }` 和 `{ "{cost}" }` 从初始状态算起，`{ "{value}" }` 是到目标状态的曼哈顿距离：
problem-field-rest = `{ "{rest}" }` 可以是任何内容，不参与评测。
problem-no-separator = 各步之间不加任何字符。
problem-space-separator = 各步之间用一个空格隔开。
problem-line-separator = 每一步占一行。
problem-separator = 各步之间用 { $separator } 隔开。
problem-path = 路径记录的是**空格**的移动：{ $up } 表示向上，{ $down } 表示向下，{ $left } 表示向左，{ $right } 表示向右。{ $between }棋盘已是目标状态时，路径为空。
problem-path-of-tiles = 路径记录的是**方块**移入空格的方向：{ $up } 表示向上，{ $down } 表示向下，{ $left } 表示向左，{ $right } 表示向右。{ $between }棋盘已是目标状态时，路径为空。
problem-path-without-direction = 路径的每一步写作 { $word }。{ $between }棋盘已是目标状态时，路径为空。
problem-field-tile = `{ "{tile}" }` 是被移动的方块上的数字。
problem-unsolvable = 如果无法到达目标状态，答案是 { $claim }。
problem-blank-lines = 按顺序回答各个棋盘，两个答案之间空一行。
problem-new-lines = 按顺序回答各个棋盘，每个答案另起一行。
problem-out-file = 把答案写入当前目录下的文件 { $file }。
problem-out-files = 把答案写入当前目录下的文件 { $files }，评测时按此顺序依次读取。
problem-nothing-else = 不要输出其他内容。标准错误（stderr）不参与评测。
problem-stderr-ignored = 标准错误（stderr）不参与评测。

## The sample

problem-sample-arguments = 命令行参数：
problem-sample-input = 输入：
problem-sample-answer = 一个正确答案：
problem-first-move = 第一步之后
problem-sample-moves = 第一个棋盘最少需要 { $moves }。
