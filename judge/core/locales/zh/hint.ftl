### Hints for a failed case. Stored results refer to these ids and their variables.

## What the sandbox denied.

hint-denied-read = 程序无权读取 { $path }。
hint-denied-write = 程序无权写入 { $path }。
hint-missing-file = 程序试图打开 { $path }，但该文件不存在：每次运行的起始目录中只有程序自带的数据文件。
hint-denied-network = 程序无权使用网络。
hint-denied-attributes = 程序无权更改文件的所有者，也无权更改非自己创建的文件的权限或时间。
hint-denied-local-socket = 程序无权打开 Unix 套接字（Python 的 multiprocessing.Manager 会用到）。管道、队列和进程池可以使用。
hint-denied-link = 程序无权创建符号链接。
hint-denied-process = 程序无权向非自己启动的进程发送信号，也无权跟踪任何进程。
hint-denied-shared-object = 程序无权使用 System V IPC、消息队列或 memfd_create。请改用 mmap、shm_open 或临时文件。
hint-sandbox-permissions = 提交的程序只能读取自身、其运行环境和系统库，只能写入临时工作目录（即当前目录）和自己的 /tmp，且不能使用网络。评分者可以用 --allow-read 授权读取某个路径。

## Wrong answers

hint-only-first-of-total = 只回答了第一个棋盘。输入以棋盘的个数开头，每个棋盘都要回答。
hint-only-first = 只回答了第一个棋盘。请继续读入，直到输入结束。
hint-parity-odd = 不计空格，数一数逆序对的个数：无论怎样移动，它的奇偶性都不变。
hint-parity-even = 把逆序对的个数加上空格所在的行号：棋盘宽度为偶数时，无论怎样移动，这个和的奇偶性都不变。
hint-solved-empty = 这个棋盘已经是目标状态，答案是一个空行。
hint-solved = 这个棋盘已经是目标状态，答案是 `{ $answer }`。
hint-other-parity = 按 3x3 棋盘的判断方法，这个棋盘无解，但该方法不适用于宽度为偶数的棋盘。{ $rule }
hint-missed-unsolvable = 从这个棋盘出发，怎样走都到不了目标状态。{ $rule }
hint-count-not-optimal = 这个长度的路径确实存在，但不是最短的。
hint-shortest-not-cheapest = 这条路径步数最少，但每一步的代价是被移动的方块上的数字。
hint-one-too-many = 步数多了 1：这是最短路径上（含初始状态）棋盘的个数。要数的是移动的次数。
hint-one-too-few = 步数少了 1。到达目标状态的那一步也要算上。
hint-not-first = 最短路径有多条时，要输出字典序最小的：请按 { $order } 的顺序尝试各个方向。
hint-list-reversed = 序列写反了：应当从初始状态排到目标状态。
hint-other-goal = 路径停在 { $end }，这是 { $problem } 的目标状态。本题的目标状态是 { $goal }。
hint-moves-the-tile = 字母表示的应是空格的移动方向，不是数字的。请把 { $up } 与 { $down } 对调，{ $left } 与 { $right } 对调。
hint-moves-the-blank = 方向应是方块的移动方向，不是空格的。请把 { $up } 与 { $down } 对调，{ $left } 与 { $right } 对调。
hint-reversed = 路径写反了：倒过来读就是对的。
hint-from-the-goal = 路径的方向反了：它是从目标状态走到初始状态的。
hint-swapped = 字母 { $first } 和 { $second } 用反了：对调之后路径就是对的。
hint-transposed = 行和列弄反了：该写 { $left } 的地方写成了 { $up }，该写 { $right } 的地方写成了 { $down }。
hint-passes-goal = 路径走了 { $moves }就已到达目标状态，后面却没有停下。
hint-missing-last-move = 少了最后一步（{ $word }）。
hint-missing-first-move = 少了第一步（{ $word }）。
hint-rows-wrap = 空格从一行的边上绕到了相邻的一行。走 { $left } 或 { $right } 之前，先检查它在哪一列。

## Output that is not an answer

hint-unsolvable-wording = 这个棋盘确实无解，但必须原样输出 `{ $claim }`。
hint-solvable-path = 这个棋盘有解，答案应是一条路径。
hint-solvable-count = 这个棋盘有解，答案应是步数。
hint-correct-count-for-path = 步数是对的，但题目要的是路径本身，形如 `{ $example }`。
hint-count-for-path = 输出的像是步数，但题目要的是路径本身，形如 `{ $example }`。
hint-correct-path-for-count = 这条路径能到达目标状态，但题目要的是步数。
hint-path-for-count = 输出的像是路径，但题目要的是步数。
hint-answered-twice = 正确答案输出了不止一次。每个棋盘只需回答一次。
hint-blank-line = 两个答案之间要空一行。
hint-no-blank-line = 两个答案之间不要空行。
hint-empty-path-has-a-line = { $between }已是目标状态的棋盘，其路径为空，但仍要占一行。
hint-correct-moves-wrong-notation = 走法是对的，但{ $error }。请写成 `{ $example }` 这样的形式。
hint-wrong-notation = 格式有误：{ $error }。请写成 `{ $example }` 这样的形式。
hint-extra-output = 正确答案夹在了其他输出里。请只输出答案，调试信息写到标准错误（stderr）。
hint-other-format = 输出里有正确答案，但格式与题目要求的不同，请对照检查。
hint-printed-none = 程序输出的是空值，而不是答案。
hint-ansi-escapes = 输出中含有 ANSI 转义序列（如颜色）。请输出纯文本。
hint-ambiguous = 答案的每一项只输出一次，调试信息写到标准错误（stderr）。
hint-notation-list = 输出的是 Python 的列表，要把其中各项连接起来
hint-notation-words = 表示方向的词与题目规定的不同
hint-notation-uppercase = 字母写成了大写
hint-notation-lowercase = 题目要求用大写字母
hint-notation-separators = 空白或其他分隔符与题目规定的不同
hint-other-problem = 在 --problem { $problem } 下，这个答案是对的。
hint-write-the-file = 打印出来的内容不参与评测。请把答案写入当前目录下的 { $file }。

## Format errors that the lenient score tolerates

hint-format-text = 答案前后有其他文字
hint-format-enter = 结束前等待回车
hint-format-separators = 各步之间的分隔符不同
hint-format-case = 方向字母的大小写不同
hint-format-words = 表示方向的词不同
hint-format-list = 把走法输出成了列表
hint-format-lines = 换行或空行的位置不对
hint-format-labels = 标签或标点不同
hint-format-ansi = 含有 ANSI 转义序列（如颜色）
hint-format-bom = 含有字节顺序标记（BOM）
hint-format-unsolvable = 表示无解的词不同

## Crashes and exceeded limits

hint-only-unsolvable = 只有无解的棋盘会出现这个问题。
hint-only-unsolvable-exhausted = 只有无解的棋盘会出现这个问题，这时搜索永远到不了目标状态。用逆序对的奇偶性，不必搜索就能判断是否有解。
hint-every-board = 每个棋盘都出现这个问题，最简单的也不例外，所以与搜索的规模无关。
hint-only-solved = 只有已经是目标状态的棋盘会出现这个问题，它的路径是空的。
hint-from-distance = 大约从需要 { $moves } 步的棋盘起出现这个问题；更近的棋盘搜索规模较小，没有出现。
hint-correct-but-exit-code = 答案是对的，但程序随后以退出码 { $code } 结束。只有退出码 0 才算正常结束。
hint-correct-but-crashed = 答案是对的，但程序在输出答案之后崩溃了。
hint-correct-but-running = 答案是对的，但程序没有在时间限制内结束。
hint-idle-without-output = 程序被终止时还没有收到任何输出。已打印但未刷新（flush）的内容会丢失，所以程序也可能是在输出答案之后一直等待。
hint-unflushed-output = 输出恰好在缓冲区的边界处中断：之后打印的内容在程序被终止时还没有刷新（flush）。
hint-task-limit = 程序创建新的进程或线程时被拒绝：每次运行最多可有 { $processes } 个进程、{ $threads } 个线程。
hint-answers-once = 程序只回答了一次。使用 --batch 时必须一直读到输入结束；不用 --batch 时，每个棋盘单独运行一次程序。
hint-passes-alone = 单独运行时，这个棋盘的答案是对的；只有与其他棋盘在同一次运行中才出错。请检查是否有状态残留，比如没有清空的已访问集合。
hint-fails-after-others = 单独运行时，这个棋盘能得到答案；在同一个进程里先处理 { $others } 个其他棋盘之后就出错了。
