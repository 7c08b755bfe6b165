; Builds and sums a list of 1,000 pairs, twenty times over. Only one list is live at a time.
(def (count n list) (if n (count (- n 1) (pair n list)) list))
(def (sum list total) (if list (sum (rest list) (+ total (first list))) total))
(def (repeat times total) (if times (repeat (- times 1) (sum (count 1000 0) total)) total))

(print (repeat 20 0))
