(* The bounds for the paper's AMSGrad in Plain.v follow from the generated theorems. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Statements Proofs Existence.
From Proofcheck Require Import Prelude Plain Counting.
Open Scope R_scope.

Section Translation.
  Context {P : problem} {r : run} (valid : amsgrad).

  Notation T' := (INR T).
  Notation d' := (INR d).
  Notation alpha_t := (fun t : R => alpha / sqrt t).

  Lemma horizon : Statements.horizon T' d'.
  Proof. split; apply (le_INR 1), valid. Qed.

  Lemma convex_domain : Statements.convex_domain F coord d' mix u (lift x).
  Proof. hnf. count. repeat split; try apply valid; auto. Qed.

  Lemma narrow : Statements.diameter D F coord d'.
  Proof. intros p ? p' ?. each i. count. now apply valid. Qed.

  Lemma tangent : Statements.subgradient F T' coord d' (lift loss) (lift2 g) (lift x).
  Proof. each t. intros p ?. apply (same_bound (gradients valid (S t) ltac:(trivial) p ltac:(trivial))); alike. Qed.

  Lemma momentum_range : Statements.momentum_range T' (lift b) beta1.
  Proof. split; [apply valid |]. each t. count. now apply valid. Qed.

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
    each t. destruct (projection valid (S t)) as [inside least]; trivial. split; [now count |].
    intros p nearest%least. apply (same_bound nearest); apply same_sum; intro;
      Statements.expand; rewrite total_step; now count.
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
    intro H. hnf. replace T with (S (T - 1)) by (pose proof (sizes (setting valid)); lia). rewrite previous.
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
  | Statements.expand; unfold regret, main_bound, Q, W; alike .. ].

Theorem regret_bound : Plain.regret_bound.
Proof. intros P r valid ?. from Proofs.regret_bound valid. Qed.

Theorem rate_geometric : Plain.rate_geometric.
Proof. intros P r G lambda valid ? ?%gradient_bound ?%geometric_schedule. from Proofs.rate_geometric valid. Qed.

Theorem rate_reciprocal : Plain.rate_reciprocal.
Proof. intros P r G valid ? ?%gradient_bound ?%reciprocal_schedule. from Proofs.rate_reciprocal valid. Qed.

Theorem regret_monotone : Plain.regret_monotone.
Proof. intros P r valid ?%(monotone_schedule valid). from Proofs.regret_monotone valid. Qed.

Theorem regret_sharp : Plain.regret_sharp.
Proof. intros P r G valid ?%gradient_bound ?%(monotone_schedule valid). from Proofs.regret_sharp valid. Qed.

Theorem regret_against_best : Plain.regret_against_best.
Proof.
  intros P rule start posed inside ?.
  destruct (Existence.best_comparator_exists P rule start posed inside) as [best least].
  destruct (Existence.run_against rule posed start best inside (proj1 least)) as (r & played & <-).
  pose proof (proj1 played). exists r. do 2 (split; trivial). repeat split; intros.
  - now apply regret_bound.
  - now apply rate_geometric.
  - now apply rate_reciprocal.
Qed.
