(* Arithmetic steps, each with its certificate. *)

From Coq Require Import Reals.
From Proofcheck Require Import Prelude.
Open Scope R_scope.

Import Certificate Coq.Lists.List.ListNotations.

Lemma arithmetic_2 (x1 x2 : R) :
  0 <= (x1 - x2) ^ 2 ->
  2 * x1 * x2 <= x1 ^ 2 + x2 ^ 2.
Proof.
  refine (certified [x1; x2]
    [(Is LE (Whole (0)) (Pow (Add (Atom 1) (Neg (Atom 2))) 2))]
    (Is LE (Mul (Mul (Whole (2)) (Atom 1)) (Atom 2)) (Add (Pow (Atom 1) 2) (Pow (Atom 2) 2)))
    (Times (Weight 1 1) (Fact 0)) _). run.
Qed.

(* Written by proofcheck export; checksum 37df419857e07c32 *)
