(* Arithmetic steps, each with its certificate. *)

From Coq Require Import Reals.
From Proofcheck Require Import Prelude.
Open Scope R_scope.

Import Certificate Coq.Lists.List.ListNotations.

Lemma arithmetic_1 (x1 : R) :
  0 <= x1 ^ 2.
Proof.
  refine (certified [x1]
    []
    (Is LE (Whole (0)) (Pow (Atom 1) 2))
    (Times (Weight 1 1) (Square (Atom 1))) _). run.
Qed.

(* Written by proofcheck export; checksum f509d657d1d0ef6b *)
