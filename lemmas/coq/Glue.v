(* The statements of Plain.v follow from the generated theorems.
   Those count rounds and coordinates in R, so the work is to move between n and INR n. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Statements Proofs.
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
Ltac alike :=
  cbv beta delta [Statements.R_T Statements.Q Statements.S Statements.W Statements.q regret Q W];
  count; first [ reflexivity | apply same_sum; intro; alike | progress f_equal; alike ].

Section Translation.
  Context {r : run} (valid : amsgrad).

  Notation T' := (INR T).
  Notation d' := (INR d).
  Notation lift f := (fun t : R => f (index t)).
  Notation lift2 f := (fun t i : R => f (index t) (index i)).
  Notation coord := (fun (p : point) (i : R) => p (index i)).
  Notation mix := (fun (p p' : point) (c : R) (i : nat) => (1 - c) * p i + c * p' i).
  Notation alpha_t := (fun t : R => alpha / sqrt t).

  Lemma horizon : Statements.horizon T' d'.
  Proof. split; apply (le_INR 1), valid. Qed.

  Lemma convex_domain : Statements.convex_domain F coord d' mix u (lift x).
  Proof. hnf. count. repeat split; apply valid || (apply convex; auto); auto. Qed.

  Lemma narrow : Statements.diameter D F coord d'.
  Proof. intros p ? p' ?. each i. count. now apply diameter. Qed.

  Lemma tangent : Statements.subgradient F T' coord d' (lift loss) (lift2 g) (lift x).
  Proof. each t. intros p ?. apply (same_bound (subgradient valid (S t) p ltac:(trivial) ltac:(trivial))); alike. Qed.

  Lemma momentum_range : Statements.momentum_range T' (lift b) beta1.
  Proof. split; [apply valid |]. each t. count. now apply weights. Qed.

  Lemma first_moment : Statements.first_moment T' (lift b) d' (lift2 g) (lift2 m).
  Proof. each i. split; [| each t]; now count. Qed.

  Lemma second_moment : Statements.second_moment T' beta2 d' (lift2 g) (lift2 v).
  Proof. each i. split; [| each t]; now count. Qed.

  Lemma running_maximum : Statements.running_maximum T' d' (lift2 v) (lift2 vhat).
  Proof. each i. split; [| each t]; count; trivial; apply Rmax_comm. Qed.

  Lemma second_moment_range : Statements.second_moment_range beta2.
  Proof. split; apply valid. Qed.

  (* The kernel needs no case split here, because it divides by zero to get zero. *)
  Lemma total_step t i : step t i = rate t * m t i / q t i.
  Proof. unfold step. destruct Req_EM_T as [-> |]; trivial. unfold Rdiv. rewrite Rinv_0. lra. Qed.

  Lemma projected_step : Statements.projected_step F T' alpha_t coord d' (lift2 m) (lift2 vhat) (lift x).
  Proof.
    each t. destruct (minimiser valid (S t)) as [inside least]; trivial. split; [now count |].
    intros p nearest%least. apply (same_bound nearest); apply same_sum; intro;
      unfold Statements.y, Statements.q; rewrite total_step; now count.
  Qed.

  Lemma step_size : Statements.step_size T' alpha alpha_t.
  Proof. split; [apply valid | trivial]. Qed.

  Lemma gradient_bound G : bounded G -> Statements.gradient_bound G T' d' (lift2 g).
  Proof. intro H. each t. each i. count. now apply H. Qed.

  Lemma geometric_schedule lambda : geometric lambda -> Statements.geometric_schedule T' (lift b) beta1 lambda.
  Proof. intros [[] decay]. do 2 (split; trivial). each t. count. rewrite decay by trivial. do 2 f_equal. lia. Qed.

  Lemma reciprocal_schedule : reciprocal -> Statements.reciprocal_schedule T' (lift b) beta1.
  Proof. intro H. each t. count. now apply H. Qed.

  Lemma monotone_schedule : monotone -> Statements.monotone_schedule T' (lift b).
  Proof.
    intro H. hnf. replace T with (S (T - 1)) by (pose proof (sizes valid); lia). rewrite previous.
    each t. count. apply H. lia.
  Qed.
End Translation.

(* Give a generated theorem its hypotheses, which fix its variables, then compare the conclusions. *)
Ltac from theorem valid :=
  eapply same_claim;
  [ eapply theorem;
    lazymatch goal with
    | |- integer _ => apply integer_INR
    | |- Statements.horizon _ _ => apply (horizon valid)
    | |- Statements.convex_domain _ _ _ _ _ _ => apply (convex_domain valid)
    | |- Statements.diameter _ _ _ _ => apply (narrow valid)
    | |- Statements.subgradient _ _ _ _ _ _ _ => apply (tangent valid)
    | |- Statements.momentum_range _ _ _ => apply (momentum_range valid)
    | |- Statements.first_moment _ _ _ _ _ => apply first_moment
    | |- Statements.second_moment _ _ _ _ _ => apply second_moment
    | |- Statements.running_maximum _ _ _ _ => apply running_maximum
    | |- Statements.second_moment_range _ => apply (second_moment_range valid)
    | |- Statements.projected_step _ _ _ _ _ _ _ _ => apply (projected_step valid)
    | |- Statements.step_size _ _ _ => apply (step_size valid)
    | _ => eassumption
    end
  | alike .. ].

Theorem regret_bound : Plain.regret_bound.
Proof. intros r valid ?. from Proofs.regret_bound valid. Qed.

Theorem rate_geometric : Plain.rate_geometric.
Proof. intros r G lambda valid ? ?%gradient_bound ?%geometric_schedule. from Proofs.rate_geometric valid. Qed.

Theorem rate_reciprocal : Plain.rate_reciprocal.
Proof. intros r G valid ? ?%gradient_bound ?%reciprocal_schedule. from Proofs.rate_reciprocal valid. Qed.

Theorem regret_monotone : Plain.regret_monotone.
Proof. intros r valid ?%(monotone_schedule valid). from Proofs.regret_monotone valid. Qed.

Theorem regret_sharp : Plain.regret_sharp.
Proof. intros r G valid ?%gradient_bound ?%(monotone_schedule valid). from Proofs.regret_sharp valid. Qed.
