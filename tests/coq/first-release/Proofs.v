(* The kernel's axioms, then its derivation of each claim. *)

From Coq Require Import Reals.
From Proofcheck Require Import Prelude Statements Arithmetic1 Arithmetic2 Arithmetic3.
Open Scope R_scope.

Lemma axiom_both : forall (P : Prop), forall (Q : Prop), P -> Q -> P /\ Q.
Proof. exact Axioms.both. Qed.

Lemma axiom_first : forall (P : Prop), forall (Q : Prop), P /\ Q -> P.
Proof. exact Axioms.first. Qed.

Lemma axiom_second : forall (P : Prop), forall (Q : Prop), P /\ Q -> Q.
Proof. exact Axioms.second. Qed.

Lemma axiom_absurd : forall (P : Prop), 0 < 0 -> P.
Proof. exact Axioms.absurd. Qed.

Lemma axiom_cases : forall (P : Prop), forall (a : R), forall (b : R), (a <= b -> P) -> (b < a -> P) -> P.
Proof. exact Axioms.cases. Qed.

Lemma axiom_antisymmetry : forall (a : R), forall (b : R), a <= b -> b <= a -> a = b.
Proof. exact Axioms.antisymmetry. Qed.

Lemma axiom_equal_reals : forall (P' : R -> Prop), forall (a : R), forall (b : R), a = b -> P' a -> P' b.
Proof. exact Axioms.equal_reals. Qed.

Lemma axiom_equal_integers : forall (P'' : R -> Prop), forall (m : R), integer m -> forall (n : R), integer n -> m = n -> P'' m -> P'' n.
Proof. exact Axioms.equal_integers. Qed.

Lemma axiom_discrete : forall (m : R), integer m -> forall (n : R), integer n -> m < n -> m + 1 <= n.
Proof. exact Axioms.discrete. Qed.

Lemma axiom_induction : forall (P'' : R -> Prop), forall (m : R), integer m -> P'' m -> (forall (n : R), integer n -> m < n -> P'' (n - 1) -> P'' n) -> (forall (n : R), integer n -> m <= n -> P'' n).
Proof. exact Axioms.induction. Qed.

Lemma axiom_sum_empty : forall (f : R -> R), forall (m : R), integer m -> forall (n : R), integer n -> n < m -> sum m n (fun (k : R) => f k) = 0.
Proof. exact Axioms.sum_empty. Qed.

Lemma axiom_sum_last : forall (f : R -> R), forall (m : R), integer m -> forall (n : R), integer n -> m <= n -> sum m n (fun (k : R) => f k) = sum m (n - 1) (fun (k : R) => f k) + f n.
Proof. exact Axioms.sum_last. Qed.

Lemma axiom_power_zero : forall (a : R), power a 0 = 1.
Proof. exact Axioms.power_zero. Qed.

Lemma axiom_power_step : forall (a : R), forall (n : R), integer n -> 1 <= n -> power a n = a * power a (n - 1).
Proof. exact Axioms.power_step. Qed.

Lemma axiom_inverse : forall (a : R), (a = 0 -> 0 < 0) -> a / a = 1.
Proof. exact Axioms.inverse. Qed.

Lemma axiom_inverse_zero : / 0 = 0.
Proof. exact Axioms.inverse_zero. Qed.

Lemma axiom_sqrt_sign : forall (a : R), 0 <= sqrt a.
Proof. exact Axioms.sqrt_sign. Qed.

Lemma axiom_sqrt_square : forall (a : R), 0 <= a -> sqrt a * sqrt a = a.
Proof. exact Axioms.sqrt_square. Qed.

Lemma axiom_sqrt_negative : forall (a : R), a <= 0 -> sqrt a = 0.
Proof. exact Axioms.sqrt_negative. Qed.

Lemma axiom_max_left : forall (a : R), forall (b : R), b <= a -> Rmax a b = a.
Proof. exact Axioms.max_left. Qed.

Lemma axiom_max_right : forall (a : R), forall (b : R), a <= b -> Rmax a b = b.
Proof. exact Axioms.max_right. Qed.

Lemma axiom_abs_positive : forall (a : R), 0 <= a -> Rabs a = a.
Proof. exact Axioms.abs_positive. Qed.

Lemma axiom_abs_negative : forall (a : R), a <= 0 -> Rabs a = - a.
Proof. exact Axioms.abs_negative. Qed.

Lemma axiom_log_one : ln 1 = 0.
Proof. exact Axioms.log_one. Qed.

Lemma axiom_log_difference : forall (a : R), forall (b : R), 0 < a -> 0 < b -> 1 - b / a <= ln a - ln b.
Proof. exact Axioms.log_difference. Qed.

(* ===== square ===== *)

Theorem square : Statements.square.
Proof. exact (fun (a : R) =>
  arithmetic_1 a). Qed.

(* ===== mean ===== *)

Lemma mean_1 (x : R) (y : R) :
  2 * x * y <= x ^ 2 + y ^ 2.
Proof. exact (arithmetic_2 x y ((fun (a : R) =>
  arithmetic_1 a) (x - y))). Qed.

Theorem mean : Statements.mean.
Proof. exact (fun (x : R) (y : R) =>
  mean_1 x y). Qed.

(* ===== 1. Admitted. ( * ===== *)

Theorem x1__Admitted____ : Statements.x1__Admitted____.
Proof. exact (fun (R' : R) (fun' : R) (x' : R) (x : R) (α : R) (x_ : R) (x_integer : integer x') (H_forall : forall' R' fun' x') =>
  (fun (H1 : x' <= x) =>
  arithmetic_3 x' x α x_ fun' R' H1 ((fun (x : R) =>
  (fun (y : R) =>
  mean_1 x y)) α x_) (axiom_first (fun' <= R') (R' < x') H_forall) (axiom_second (fun' <= R') (R' < x') H_forall))). Qed.

(* Written by proofcheck export; checksum 54eee1961cd431dc *)
