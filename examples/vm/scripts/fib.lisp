; The optimiser inlines `two`, folds it, and fuses each constant with its operator.
(def (two) (+ 1 1))
(def (fib n) (if (< n (two)) n (+ (fib (- n 1)) (fib (- n 2)))))

(print (fib 20))
