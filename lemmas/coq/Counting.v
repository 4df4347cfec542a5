(* The generated theorems count rounds and coordinates in R, and Plain.v in nat. This moves between them. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Import Prelude Plain.
Open Scope R_scope.

Definition index (a : R) : nat := Z.to_nat (Int_part a).

Lemma index_INR n : index (INR n) = n.
Proof. unfold index. rewrite Int_part_INR. lia. Qed.

Lemma index_0 : index 0 = 0%nat. Proof. exact (index_INR 0). Qed.
Lemma index_1 : index 1 = 1%nat. Proof. exact (index_INR 1). Qed.
Lemma next n : INR n + 1 = INR (S n). Proof. now rewrite S_INR. Qed.
Lemma previous n : INR (S n) - 1 = INR n. Proof. rewrite S_INR. lra. Qed.
Lemma power_INR a n : power a (INR n) = a ^ n. Proof. unfold power. now rewrite Int_part_INR, pow_powerRZ. Qed.
Lemma integer_INR n : integer (INR n). Proof. rewrite INR_IZR_INZ. apply Integer.literal. Qed.

Ltac count := repeat rewrite ?next, ?previous, ?index_INR, ?index_0, ?index_1, ?power_INR.

Lemma each n (P : R -> Prop) : (forall k, (1 <= S k <= n)%nat -> P (INR (S k))) ->
  forall t, integer t -> 1 <= t -> t <= INR n -> P t.
Proof.
  intros H t [z ->] low%le_IZR. replace z with (Z.of_nat (S (Z.to_nat (z - 1)))) by lia.
  rewrite <- INR_IZR_INZ. intros high%INR_le. apply H. lia.
Qed.

Ltac each k := refine (each _ _ _); intros k ?.

(* Take a generated hypothesis apart, down to statements about single rounds and coordinates. *)
Ltac apart := repeat first [ lra | apply conj | refine (each _ _ _); intros ? ? | progress count ]; trivial.

Lemma same_sum n f h : (forall k, f (INR k) = h k) -> Prelude.sum 1 (INR n) f = sum n h.
Proof.
  intro H. unfold Prelude.sum. rewrite INR_IZR_INZ, <- minus_IZR, Integer.part.
  replace (Z.to_nat _) with n by lia.
  induction n; cbn [series sum]; trivial. now rewrite IHn, (Rplus_comm 1), next, H.
Qed.

Lemma same_bound {a c a' c'} : a <= c -> a' = a -> c' = c -> a' <= c'.
Proof. now intros H -> ->. Qed.

Lemma same_claim {a c a' c'} : a <= c -> a = a' -> c = c' -> a' <= c'.
Proof. now intros H <- <-. Qed.

(* Prove that a generated expression equals its plain counterpart, part by part. *)
Ltac alike := count; first [ reflexivity | apply same_sum; intro; alike | progress f_equal; alike ].

Notation lift f := (fun t : R => f (index t)).
Notation lift2 f := (fun t i : R => f (index t) (index i)).
Notation coord := (fun (p : point) (i : R) => p (index i)).
Notation mix := (fun (p p' : point) (c : R) (i : nat) => (1 - c) * p i + c * p' i).
Notation linear n g := (fun (t : R) (p : point) => Prelude.sum 1 (INR n) (fun i => g t i * p (index i))).
