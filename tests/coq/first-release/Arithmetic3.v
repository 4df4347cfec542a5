(* Arithmetic steps, each with its certificate. *)

From Coq Require Import Reals.
From Proofcheck Require Import Prelude.
Open Scope R_scope.

Import Certificate Coq.Lists.List.ListNotations.

Lemma arithmetic_3 (x1 x2 x3 x4 x5 x6 : R) :
  x1 <= x2 ->
  2 * x3 * x4 <= x3 ^ 2 + x4 ^ 2 ->
  x5 <= x6 ->
  x6 < x1 ->
  x5 + x3 * x4 < x2 + 1/2 * (x3 ^ 2 + x4 ^ 2).
Proof.
  refine (certified [x1; x2; x3; x4; x5; x6]
    [(Is LE (Atom 1) (Atom 2)); (Is LE (Mul (Mul (Whole (2)) (Atom 3)) (Atom 4)) (Add (Pow (Atom 3) 2) (Pow (Atom 4) 2))); (Is LE (Atom 5) (Atom 6)); (Is LT (Atom 6) (Atom 1))]
    (Is LT (Add (Atom 5) (Mul (Atom 3) (Atom 4))) (Add (Atom 2) (Mul (Ratio (1) 2) (Add (Pow (Atom 3) 2) (Pow (Atom 4) 2)))))
    (Plus (Plus (Plus (Times (Weight 1 1) (Fact 0)) (Times (Weight 1 2) (Fact 1))) (Times (Weight 1 1) (Fact 2))) (Times (Weight 1 1) (Fact 3))) _). run.
Qed.

(* Written by proofcheck export; checksum 6d9410e9cbc568b9 *)
